GAME ?= maze
GAMES := $(patsubst games/%/main.ts,%,$(wildcard games/*/main.ts))
PACKAGES := node_modules/.package-lock.json
TOOL := dist/drupe.js
TOOL_SOURCES := package.json $(shell find cli compiler course debugger linker project qemu runtime scripts -type f)
TSCONFIGS := tsconfig.json $(shell find course games qemu runtime -name tsconfig.json)
# compiler/v8.ts gives the reason for the flag.
TSX := npx tsx --max-inlined-bytecode-size-cumulative=100
QEMU_10 := build/qemu-10
BOARD_TESTS := test/qemu/ test/runtime/drivers/boot test/course/other-toolchains
TYPE_CHECKS := $(TSCONFIGS:%=check-%)

.PHONY: $(TYPE_CHECKS) check-format check-lint
.PHONY: all tool qemu check test test-full bench bench-class mutants repeat soak clean fuzz test262
.DELETE_ON_ERROR:

all: $(GAMES:%=build/%/kernel.img)

$(PACKAGES): package-lock.json
	npm install --no-save --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

tool: $(TOOL)

$(TOOL): $(PACKAGES) $(TOOL_SOURCES)
	npm run --silent build

.SECONDEXPANSION:
build/%/kernel.img: $(TOOL) $$(shell find games/$$* -type f -not -path '*/build/*')
	node $(TOOL) build games/$* -o $@

qemu: $(TOOL)
	@scripts/install-test-tools.sh play
	node $(TOOL) run games/$(GAME)

check: $(PACKAGES)
	@$(MAKE) --no-print-directory --jobs=2 check-lint check-format $(TYPE_CHECKS)

check-format:
	npx prettier --check --cache .

check-lint:
	npx eslint .

$(TYPE_CHECKS): check-%:
	npx tsc -p $*

test: $(TOOL)
	@scripts/install-test-tools.sh
	$(MAKE) --no-print-directory check
	npx vitest run --project quick

test-full: test
	@scripts/install-test-tools.sh full
	@scripts/fetch-qemu-10.sh $(QEMU_10)
	DRUPE_QEMU_10=$$([ ! -d $(QEMU_10)/bin ] || realpath $(QEMU_10)/bin) npx vitest run --project slow
	[ ! -d $(QEMU_10)/bin ] || PATH="$$(realpath $(QEMU_10)/bin):$$PATH" npx vitest run --project quick $(BOARD_TESTS)

bench: $(TOOL)
	@scripts/install-test-tools.sh full
	for bench in test/bench/*.bench.ts; do $(TSX) $$bench || exit; done

bench-class: $(TOOL)
	$(TSX) test/bench/grade.bench.ts 20 200

mutants: $(PACKAGES)
	@scripts/install-test-tools.sh
	$(TSX) test/course/mutants/maze.ts
	$(TSX) test/course/mutants/faults.ts

repeat soak: $(PACKAGES)
	@scripts/install-test-tools.sh
	$(TSX) test/endurance/$@.ts

clean:
	rm -rf build dist

fuzz: $(PACKAGES)
	@scripts/install-test-tools.sh
	$(TSX) test/fuzz/run.ts

test262: $(PACKAGES)
	@scripts/install-test-tools.sh
	$(TSX) test/test262/run.ts
