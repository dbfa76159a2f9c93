# libcyclorama-master and libcyclorama-slave, from the same objects as the programs, and what is built against them.

# The soname's number, which rises only if a program that was built before would no longer run.
ABI := 1
LIBRARY = $(BUILD)/lib/libcyclorama-$(1).so.$(ABI).$(RELEASE)

# The linker keeps only what the API reaches. Show code is not offered to it, so a call of any fails to link.
SHARED_COMMON := $(filter common/%,$(SOURCES)) $(SCHEMAS)
SHARED_MASTER := master/live/source.c $(addprefix master/import/,intake.c xml.c motion/rotation.c) \
    $(filter $(addprefix master/,$(addsuffix /%,library room config live/head $(addprefix import/,rig calibration model table))),$(SOURCES))
SHARED_SLAVE := $(filter slave/library/% slave/room/%,$(SOURCES))
SHARED_OBJECTS := $(call objects,$(SHARED_COMMON) $(SHARED_MASTER) $(SHARED_SLAVE))
$(SHARED_OBJECTS): SHAREABLE := -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections
$(SHARED_OBJECTS): packaging/library.mk

$(call LIBRARY,master): $(call objects,$(SHARED_MASTER))
$(call LIBRARY,master): OWN_LIBS = $(shell $(PKG_CONFIG) --libs gio-2.0 zlib yaml-0.1 libxml-2.0 libzip assimp stb libpng \
    libxxhash) \
    -lmeshoptimizer
$(call LIBRARY,slave): $(call objects,$(SHARED_SLAVE))
$(call LIBRARY,slave): OWN_LIBS = $(SLAVE_LIBS)
$(call LIBRARY,master) $(call LIBRARY,slave): $(call LIBRARY,%): $(call objects,$(SHARED_COMMON)) packaging/exports.map
	@mkdir -p $(@D) && echo "link $@"
	@$(CC) $(CFLAGS) $(SANITIZERS) $(LDFLAGS) -shared -o $@ $(filter %.o,$^) -Wl,-soname,libcyclorama-$*.so.$(ABI) \
	    -Wl,--version-script=packaging/exports.map,--undefined-version,--gc-sections,--as-needed,-z,defs,-z,nodelete \
	    $(OWN_LIBS) $(COMMON_LIBS)

# $(call stage-library,HALF,REQUIRES). Either half may be installed alone, so each has the header.
define stage-library
@install -D -m 644 -t $(STAGE)/$(1)/lib $(call LIBRARY,$(1))
@ln -s $(notdir $(call LIBRARY,$(1))) $(STAGE)/$(1)/lib/libcyclorama-$(1).so.$(ABI)
@ln -s libcyclorama-$(1).so.$(ABI) $(STAGE)/$(1)/lib/libcyclorama-$(1).so
@install -D -m 644 -t $(STAGE)/$(1)/include common/library/cyclorama.h
@mkdir -p $(STAGE)/$(1)/lib/pkgconfig
@sed -e 's|@PREFIX@|$(PREFIX)|; s|@HALF@|$(1)|; s|@RELEASE@|$(RELEASE)|; s|@REQUIRES@|$(2)|' packaging/cyclorama.pc.in \
    >$(STAGE)/$(1)/lib/pkgconfig/cyclorama-$(1).pc
endef
stage-master: $(call LIBRARY,master)
stage-slave: $(call LIBRARY,slave)

# The example and the messy slave see nothing but an installed tree, and the second is compiled as C++.
INSTALLED := $(abspath $(BUILD)/installed)
INSTALLED_FLAGS = $$(PKG_CONFIG_SYSROOT_DIR=$(INSTALLED) PKG_CONFIG_PATH=$(INSTALLED)/opt/cyclorama/lib/pkgconfig \
    pkg-config --cflags --libs $(1)) -lm -Wl,-rpath,$(INSTALLED)/opt/cyclorama/lib

# It comes last, so that the second make reads no dependency file that the first is still writing.
$(BUILD)/installed.made: $(call LIBRARY,master) $(call LIBRARY,slave) common/library/cyclorama.h packaging/cyclorama.pc.in \
    packaging/install.mk packaging/completion.bash | $(PROGRAMS) demo-files $(BUILD)/tests/run $(STUNTS)
	@rm -rf $(INSTALLED)
	@+$(MAKE) install DESTDIR=$(INSTALLED) PREFIX=/opt/cyclorama STAGE=$(BUILD)/stage-tested
	@touch $@

$(BUILD)/tests/pillars: configs/pillars/pillars.c $(BUILD)/installed.made
	@mkdir -p $(@D) && echo "link $@"
	@$(CC) $(WARNINGS) $(CFLAGS) $(SANITIZERS) -o $@ $< $(call INSTALLED_FLAGS,cyclorama-master cyclorama-slave)

$(BUILD)/tests/messy-slave: tests/stunts/messy_slave.c $(BUILD)/installed.made
	@mkdir -p $(@D) && echo "link $@"
	@$(CXX) -x c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror $(CFLAGS) $(SANITIZERS) -o $@ $< \
	    $(call INSTALLED_FLAGS,cyclorama-slave)

tests: $(BUILD)/tests/pillars $(BUILD)/tests/messy-slave
$(patsubst %,build/tidy/%.passed,configs/pillars/pillars.c tests/stunts/messy_slave.c): LANGUAGE += -I common/library
