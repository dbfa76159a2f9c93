# make install | install-master | install-slave | uninstall [PREFIX=/usr/local] [DESTDIR=], and make deb | deb-slave.
# Each half is first staged as the tree that it will be under PREFIX, so that all of these agree on its files.

PREFIX ?= /usr/local
RELEASE := $(shell sed -n 's/.*CYCLORAMA_RELEASE "\(.*\)"/\1/p' common/version.h)
STAGE := $(BUILD)/stage

.PHONY: install install-master install-slave uninstall deb deb-slave stage-master stage-slave prefix-is-whole
install: install-slave
	@+$(MAKE) install-master

install-master install-slave: install-%: | prefix-is-whole
	@packaging/install-packages $(if $(filter slave,$*),slave,build) install
	@+$(SUBMAKE) $(if $(filter slave,$*),SLAVE_ONLY=1) stage-$*
	@mkdir -p '$(DESTDIR)$(PREFIX)'
	@cd $(STAGE)/$* && umask 022 && cp -R --remove-destination . '$(abspath $(DESTDIR))$(PREFIX)'
	@rm -rf $(STAGE)
	@[ -n '$(DESTDIR)' ] || [ "$$(id -u)" != 0 ] || ldconfig
	@echo "Installed the $* in $(DESTDIR)$(PREFIX)"

# Some shells leave the ~ of PREFIX=~/.local as it is.
prefix-is-whole:
	@case '$(PREFIX)' in /* | '') ;; *) echo 'PREFIX must start with /, as in PREFIX=$$HOME/.local' >&2 && exit 1 ;; esac

uninstall: | prefix-is-whole
	@+$(SUBMAKE) stage-master stage-slave
	@find $(STAGE)/master $(STAGE)/slave ! -type d -printf '%P\n' | while read -r file; do rm -f '$(DESTDIR)$(PREFIX)'/"$$file"; done
	@rm -rf $(STAGE) '$(DESTDIR)$(PREFIX)/share/cyclorama' '$(DESTDIR)$(PREFIX)/share/doc/cyclorama'

deb-slave:
	@packaging/install-packages slave install deb
	@+$(SUBMAKE) SLAVE_ONLY=1 PREFIX=/usr stage-slave
	@packaging/make-deb slave $(RELEASE) $(STAGE)/slave build/deb

deb: deb-slave
	@packaging/install-packages build
	@+$(SUBMAKE) PREFIX=/usr stage-master
	@rm -r $(STAGE)/master/include # the slave's package has it, and this one depends on that
	@packaging/make-deb master $(RELEASE) $(STAGE)/master build/deb

stage-master: $(BUILD)/bin/cyclorama demo-files
	@rm -rf $(STAGE)/master
	@install -D -t $(STAGE)/master/bin $<
	@packaging/write-manuals $< $(STAGE)/master/share/man/man1
	@packaging/stage-examples $(STAGE)/master/share/cyclorama/examples
	@for kind in rig show; do $< schema $$kind >$(STAGE)/master/share/cyclorama/$$kind.schema.json || exit; done
	@install -D -m 644 packaging/completion.bash $(STAGE)/master/share/bash-completion/completions/cyclorama
	@install -D -m 644 -t $(STAGE)/master/share/doc/cyclorama README.md CHANGELOG.md LICENSE
	@cp -R docs $(STAGE)/master/share/doc/cyclorama
	$(call stage-library,master,)
	@install -m 644 configs/pillars/pillars.c $(STAGE)/master/share/doc/cyclorama
	@chmod -R u=rwX,go=rX $(STAGE)/master

stage-slave: $(BUILD)/bin/cyclorama-slave
	@rm -rf $(STAGE)/slave
	@install -D -t $(STAGE)/slave/bin $<
	@packaging/write-manuals $< $(STAGE)/slave/share/man/man1
	@install -D -m 644 packaging/completion.bash $(STAGE)/slave/share/bash-completion/completions/cyclorama-slave
	@install -D -m 644 packaging/systemd/cyclorama.sysusers $(STAGE)/slave/lib/sysusers.d/cyclorama.conf
	@mkdir -p $(STAGE)/slave/lib/systemd/system
	@sed 's|@PREFIX@|$(PREFIX)|' packaging/systemd/cyclorama-slave.service \
	    >$(STAGE)/slave/lib/systemd/system/cyclorama-slave.service
	$(call stage-library,slave,glesv2)
	@chmod -R u=rwX,go=rX $(STAGE)/slave
