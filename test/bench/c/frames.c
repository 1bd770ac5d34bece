/* The cycle model, made to report each frame of an image on the virtual board.
 *
 * A frame's line has its instructions, its cycles, the cycles up to its last page flip, the bytes of video memory
 * that it read and wrote, and whether it ran the instruction at WATCH. FRAME_MARK is the address of the two words that the
 * runtime writes as frames begin. */
#define qemu_plugin_register_vcpu_insn_exec_cb watch_steps
#define qemu_plugin_register_vcpu_mem_cb watch_accesses
#include "model.c"
#undef qemu_plugin_register_vcpu_insn_exec_cb
#undef qemu_plugin_register_vcpu_mem_cb

#define MAILBOX_WRITE (devices + 0xb8a0)

void qemu_plugin_register_vcpu_insn_exec_cb(void *, void (*)(unsigned, void *), int, void *);
void qemu_plugin_register_vcpu_mem_cb(void *, void (*)(unsigned, uint32_t, u64, void *), int, int, void *);

static FILE *frames;
static u64 frame_start, flipped;
static bool ran_watched;

static void end_frame(void) {
  if (frames) fprintf(frames, "%lu %lu %lu %lu %lu %d\n", instructions, now - frame_start, flipped - frame_start, video_read, video_written, ran_watched);
  else frames = fopen(out, "a"); /* what came before the first frame is start-up */
  fflush(frames);
  frame_start = flipped = now;
  instructions = video_read = video_written = ran_watched = 0;
}

static void on_frame_access(unsigned cpu, uint32_t info, u64 address, void *step) {
  on_access(cpu, info, address, step);
  if (address == MAILBOX_WRITE) flipped = now;
  if ((address & ~4) == FRAME_MARK && flipped > 0) end_frame(); /* boot clears the marks before it uses the mailbox */
}

/* The virtual board's own firmware lies in video memory, and is no part of the program. */
static bool is_firmware(Step *step) { return step->address >= video_start; }

static void on_watched_step(unsigned cpu, void *step) { on_step(cpu, step), ran_watched = true; }

void watch_steps(void *instruction, void (*callback)(unsigned, void *), int flags, void *step) {
  if (((Step *)step)->address == WATCH) callback = on_watched_step;
  if (!is_firmware(step)) qemu_plugin_register_vcpu_insn_exec_cb(instruction, callback, flags, step);
}

void watch_accesses(void *instruction, void (*callback)(unsigned, uint32_t, u64, void *), int flags, int kinds, void *step) {
  if (!is_firmware(step)) qemu_plugin_register_vcpu_mem_cb(instruction, on_frame_access, flags, kinds, step);
}
