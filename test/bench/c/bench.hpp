// What a benchmark's C++ half gets. There is no C++ library, so `new` is `malloc`, as it is in that.
extern "C" {
#include <math.h>
#include <string.h>
#include "bench.h"
int main();
void __cxa_pure_virtual() {}
}

void *operator new(size_t size) { return malloc(size); }
void *operator new[](size_t size) { return malloc(size); }
void operator delete(void *block) { free(block); }
void operator delete(void *block, size_t) { free(block); }
void operator delete[](void *block) { free(block); }

/** A list that grows, like the one that the JavaScript half writes for itself. */
template <typename T> class List {
  T *slots = nullptr;
  int capacity = 0, head = 0, tail = 0;

public:
  ~List() { delete[] slots; }
  int size() const { return tail - head; }
  T at(int index) const { return slots[head + index]; }
  T take() { return slots[head++]; }
  void clear() { head = tail = 0; }
  void add(T item) {
    if (tail == capacity) {
      T *old = slots;
      slots = new T[capacity = capacity ? 2 * capacity : 8];
      for (int i = 0; i < tail; i++) slots[i] = old[i];
      delete[] old;
    }
    slots[tail++] = item;
  }
  template <typename F> void each(F visit) const {
    for (int i = head; i < tail; i++) visit(slots[i]);
  }
  template <typename F> bool some(F test) const {
    for (int i = head; i < tail; i++)
      if (test(slots[i])) return true;
    return false;
  }
};
