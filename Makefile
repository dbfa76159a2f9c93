# make [all] | demo | test | bench | fuzz | lint | format | clean, and those of packaging/install.mk and slave.mk
# SANITIZE=1 builds under ASan and UBSan, in a folder of its own.
# TESTS='suite/*' narrows `test`, BENCH=name narrows `bench`, and FILES='a.c b.h' narrows `lint` and `format`.
# `test` ends with `test-browser`, unless it is narrowed or sanitized.
# FUZZ=name narrows `fuzz`, which runs each target for FUZZ_SECONDS.

MAKEFLAGS += --no-print-directory --no-builtin-rules
JOBS ?= $(shell nproc)
SUBMAKE = $(MAKE) $(if $(findstring jobserver,$(MAKEFLAGS)),,-j$(JOBS))

SYSROOT := build/sysroot/arm64
PKG_CONFIG := pkg-config
ifdef FUZZING
BUILD := build/fuzz
CC := clang
# Warnings are for gcc and clang-tidy to give.
CFLAGS ?= -O1 -g -w
SANITIZERS := -fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow -fno-sanitize-recover=all
else ifdef SANITIZE
BUILD := build/sanitize
CFLAGS ?= -O1 -g1
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer
else ifdef CROSS
BUILD := build/arm64
CC := aarch64-linux-gnu-gcc --sysroot=$(SYSROOT)
AR := aarch64-linux-gnu-ar
CFLAGS ?= -O2 -g
LDFLAGS += -Wl,-rpath-link,$(SYSROOT)/lib/aarch64-linux-gnu:$(SYSROOT)/usr/lib/aarch64-linux-gnu
PKG_CONFIG := PKG_CONFIG_SYSROOT_DIR=$(SYSROOT) \
    PKG_CONFIG_LIBDIR=$(SYSROOT)/usr/lib/aarch64-linux-gnu/pkgconfig:$(SYSROOT)/usr/share/pkgconfig pkg-config
else
BUILD := build
CFLAGS ?= -O2 -g
endif
GENERATED := build/generated

# Libraries, by pkg-config name. These expand late, once the packages are there.
COMMON_PACKAGES := libuv nanomsg libprotobuf-c libsodium
MASTER_PACKAGES := glib-2.0 zlib gio-2.0 yaml-0.1 jansson liblo libxml-2.0 libzip assimp stb libpng pangoft2 \
    libwebsockets libqrencode libxxhash libcrypto
SLAVE_PACKAGES := sdl2 glesv2 libdrm
COMMON_LIBS = $(shell $(PKG_CONFIG) --libs $(COMMON_PACKAGES)) -lm -pthread
MASTER_LIBS = $(shell $(PKG_CONFIG) --libs $(MASTER_PACKAGES)) -lmeshoptimizer
SLAVE_LIBS = $(shell $(PKG_CONFIG) --libs $(SLAVE_PACKAGES))
INCLUDES = $(eval INCLUDES := $(patsubst -I%,-isystem %,\
    $(shell $(PKG_CONFIG) --cflags $(COMMON_PACKAGES) $(if $(SLAVE_ONLY),,$(MASTER_PACKAGES)) $(SLAVE_PACKAGES))))$(INCLUDES)

LANGUAGE = -std=c17 -D_GNU_SOURCE -iquote . -isystem $(GENERATED) $(INCLUDES)
WARNINGS := -Wall -Wextra -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla -Werror
LINK = mkdir -p $(@D) && echo "link $@" && \
    $(CC) $(CFLAGS) $(SANITIZERS) $(LDFLAGS) -Wl,--as-needed -o $@ $(filter-out %.a,$^) $(filter %.a,$^)

find = $(sort $(shell find $(1) -name '$(2)' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

SCHEMAS := $(patsubst %.proto,$(GENERATED)/%.pb-c.c,$(wildcard common/*.proto))
SHADERS := $(call find,slave tests,*.glsl)
SOURCES := $(call find,common master slave tests configs,*.c)
HEADERS := $(call find,common master slave tests configs,*.h)
SCRIPTS := .ci/run $(addprefix packaging/,install-packages make-deb stage-examples write-manuals completion.bash) \
    $(addprefix packaging/,make-sysroot debian/slave.postinst debian/slave.prerm) \
    $(call find,tests configs,*.sh)
PYTHON_SCRIPTS := $(call find,tests configs,*.py)
TEST_SOURCES := $(filter-out tests/bench/% tests/fuzz/% tests/stunts/%,$(filter tests/%,$(SOURCES)))
BENCH ?= $(notdir $(patsubst %/,%,$(wildcard tests/bench/*/)))
FUZZ ?= $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_SECONDS ?= 60
FILES ?= $(SOURCES) $(HEADERS)

NODE_MODULES := node_modules/.package-lock.json
COMMON := $(BUILD)/lib/common.a
MASTER := $(BUILD)/lib/master.a
SLAVE := $(BUILD)/lib/slave.a
HELPERS := $(BUILD)/lib/helpers.a
PROGRAMS := $(BUILD)/bin/cyclorama $(BUILD)/bin/cyclorama-slave
STUNTS := $(BUILD)/tests/bare-slave $(BUILD)/tests/faults.so $(BUILD)/tests/auditor.so $(BUILD)/tests/cyclorama-slave

# The goals that people type install what is missing, then do their work in a second, parallel make.
.PHONY: all demo demo-files examples test test-browser bench fuzz lint lint-page format clean programs tests benchmarks tidy
all:
	@packaging/install-packages build
	@+$(SUBMAKE) programs examples

demo: all
	$(BUILD)/bin/cyclorama demo $(if $(DISPLAY)$(WAYLAND_DISPLAY),,--out build/demo/pictures)

# Each test has caches of its own, but need not compile every shader again.
test: export MESA_SHADER_CACHE_DIR := $(abspath build/shader-cache)
test:
	@packaging/install-packages build test
	@+$(SUBMAKE) programs tests
	$(BUILD)/tests/run --jobs 2 --timeout 240 $(if $(TESTS),--filter '$(TESTS)')
	@+$(if $(SANITIZE)$(TESTS),,$(MAKE) test-browser)

test-browser:
	@packaging/install-packages build node browser
	@+$(SUBMAKE) programs $(NODE_MODULES)
	node --test-reporter=spec tests/browser/console.test.js

$(NODE_MODULES): package-lock.json
	@packaging/install-packages node
	npm ci --ignore-scripts --no-audit --no-fund

bench:
	@packaging/install-packages build test
	@+$(SUBMAKE) programs benchmarks
	@set -e; for name in $(BENCH); do $(BUILD)/bench/$$name; done

# What a run learns stays in build/fuzz/corpus. A target's seeds are in the folder of its name.
fuzz:
	@packaging/install-packages build fuzz
	@+$(SUBMAKE) FUZZING=1 $(addprefix build/fuzz/fuzzers/,$(FUZZ))
	@set -e; for name in $(FUZZ); do mkdir -p build/fuzz/corpus/$$name; \
	    build/fuzz/fuzzers/$$name -max_total_time=$(FUZZ_SECONDS) -timeout=10 -artifact_prefix=build/fuzz/ \
	        build/fuzz/corpus/$$name $$(ls -d tests/fuzz/$$name/ 2>/dev/null); done

lint:
	@packaging/install-packages build test lint
	clang-format --dry-run --Werror $(FILES) $(SHADERS)
	shellcheck $(SCRIPTS)
	flake8 --max-line-length 110 $(PYTHON_SCRIPTS)
	mypy --strict --cache-dir build/mypy $(PYTHON_SCRIPTS)
	@+$(SUBMAKE) --keep-going --output-sync lint-page lint-records lint-unit tidy

lint-page: $(NODE_MODULES)
	node_modules/.bin/eslint --max-warnings 0 master/console/page tests/browser
	node_modules/.bin/tsc

format:
	@clang-format -i $(FILES) $(SHADERS)

clean:
	rm -rf build

programs: $(PROGRAMS)
tests: $(BUILD)/tests/run $(STUNTS) examples
demo-files: build/demo/ferry.made build/demo/lift.made build/demo/excavator.made build/demo/excavator.csv \
    $(BUILD)/examples/excavator-driver build/demo/naval.made build/demo/planetarium.made build/demo/water.mkv
examples: demo-files
	@packaging/stage-examples $(BUILD)/share/cyclorama/examples
benchmarks: $(addprefix $(BUILD)/bench/,$(BENCH)) build/demo/ferry-fine.yaml
tidy: $(patsubst %,build/tidy/%.passed,$(filter %.c,$(FILES)))

$(COMMON): $(call objects,$(filter common/%,$(SOURCES)) $(SCHEMAS))
$(MASTER): $(call objects,$(filter-out master/main.c,$(filter master/%,$(SOURCES))))
$(SLAVE): $(call objects,$(filter-out slave/main.c,$(filter slave/%,$(SOURCES))))
# What tests and benchmarks share. Each program takes from it what it calls.
$(HELPERS): $(call objects,$(filter-out %_test.c,$(TEST_SOURCES)) $(addprefix configs/planetarium/,institute.c topics.c))
$(COMMON) $(MASTER) $(SLAVE) $(HELPERS):
	@mkdir -p $(@D) && rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/bin/cyclorama: $(call objects,master/main.c) $(MASTER) $(COMMON)
	@$(LINK) $(MASTER_LIBS) $(COMMON_LIBS)

$(BUILD)/bin/cyclorama-slave: $(call objects,slave/main.c) $(SLAVE) $(COMMON)
	@$(LINK) $(SLAVE_LIBS) $(COMMON_LIBS)

$(BUILD)/tests/run: $(call objects,$(filter %_test.c,$(TEST_SOURCES))) $(HELPERS) $(MASTER) $(SLAVE) $(COMMON)
	@$(LINK) -lcriterion $(MASTER_LIBS) $(SLAVE_LIBS) $(COMMON_LIBS)

$(BUILD)/tests/bare-slave: $(call objects,tests/stunts/bare_slave.c tests/cluster/scanner.c) $(SLAVE) $(COMMON)
	@$(LINK) $(COMMON_LIBS)

$(BUILD)/tests/empty-window: $(call objects,tests/stunts/empty_window.c) $(SLAVE) $(COMMON)
	@$(LINK) $(SLAVE_LIBS) $(COMMON_LIBS)

$(BUILD)/tests/auditor.so: tests/stunts/ledger.h
$(BUILD)/tests/%.so: tests/stunts/%.c
	@mkdir -p $(@D) && echo "link $@"
	@$(CC) $(LANGUAGE) $(WARNINGS) $(CFLAGS) -shared -fPIC -o $@ $< -lm

$(BUILD)/fuzzers/%: $(BUILD)/obj/tests/fuzz/%.o $(MASTER) $(SLAVE) $(COMMON)
	@$(LINK) -fsanitize=fuzzer $(MASTER_LIBS) $(SLAVE_LIBS) $(COMMON_LIBS)

# Local slaves are looked for beside the program that starts them.
$(BUILD)/tests/cyclorama-slave $(BUILD)/bench/cyclorama-slave: | $(BUILD)/bin/cyclorama-slave
	@mkdir -p $(@D) && ln -sf ../bin/cyclorama-slave $@

# Each folder of tests/bench is one program. Files beside those folders are shared by all.
.SECONDEXPANSION:
$(BUILD)/bench/%: $$(call objects,$$(wildcard tests/bench/$$*/*.c tests/bench/*.c)) \
    $(HELPERS) $(MASTER) $(SLAVE) $(COMMON) | $(STUNTS) $(BUILD)/bench/cyclorama-slave
	@$(LINK) $(MASTER_LIBS) $(SLAVE_LIBS) $(COMMON_LIBS)

$(BUILD)/bench/draw $(BUILD)/bench/steady: $(call objects,tests/bench/commands/models.c) | demo-files
$(BUILD)/bench/steady: | $(BUILD)/tests/empty-window

# Each example in configs/ has a program that writes its synthetic models and tables.
$(BUILD)/examples/%: $$(call objects,$$(wildcard configs/$$*/*.c configs/workshop/*.c) master/play/curve.c \
    master/compile/noise.c)
	@$(LINK) $(MASTER_LIBS) $(COMMON_LIBS)

$(BUILD)/examples/excavator-driver: $(call objects,configs/excavator/driver/driver.c)
	@$(LINK) $(SLAVE_LIBS) -lm

build/demo/excavator.csv: $(BUILD)/examples/excavator-driver
	@mkdir -p $(@D) && $< --table >$@

build/demo/%.made: $(BUILD)/examples/%
	@$< $(@D) && touch $@

build/demo/water.mkv: $(BUILD)/examples/slosh | $(BUILD)/bin/cyclorama
	@$< $(@D) && $| bake $(@D)/water/water-%03d.ply --out $@ --force && rm -r $(@D)/water

build/demo/ferry-fine.glb: $(BUILD)/examples/ferry
	@$< $(@D) --fine

build/demo/ferry-fine.yaml: configs/ferry/ferry.yaml build/demo/ferry.made build/demo/ferry-fine.glb
	@sed 's/ferry\.glb/ferry-fine.glb/' $< >$@

$(BUILD)/obj/%.o: %.c | $(SCHEMAS)
	@mkdir -p $(@D) && echo "cc   $<"
	@$(CC) $(LANGUAGE) $(WARNINGS) $(CFLAGS) $(SANITIZERS) $(SHAREABLE) -MD -MP -c -o $@ $<

# Their inner loops need the vectoriser.
$(call objects,slave/scene/sieve.c slave/scene/mesh_flex.c master/import/animation/coding.c \
    master/compile/flex.c master/compile/thinning.c master/import/model/model_format.c master/export/yuv.c): CFLAGS += -O3

# A file that embeds shaders has those of its own folder.
$(foreach source,$(shell grep -l EMBED_TEXT $(SOURCES)),\
    $(eval $(call objects,$(source)): $(wildcard $(dir $(source))*.glsl)))

$(call objects,master/console/gate.c): $(wildcard master/console/page/*)

$(GENERATED)/%.pb-c.c: %.proto
	@mkdir -p $(GENERATED)
	@protoc-c --c_out=$(GENERATED) $<

build/tidy/%.passed: % $(HEADERS) $(SCHEMAS) .clang-tidy
	@mkdir -p $(@D) && echo "tidy $<"
	@clang-tidy --quiet $< -- $(LANGUAGE) $(WARNINGS) -Wreserved-identifier -fno-caret-diagnostics
	@touch $@

include packaging/install.mk packaging/library.mk packaging/slave.mk

.SECONDARY:
-include $(call find,$(BUILD)/obj,*.d)
