PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
BUILD = arcade
# Installing compiles the catalogues.
BUILT_FROM := pyproject.toml setup.py $(wildcard firmware/text/locales/*.po)
LONG_TESTS := tests/play/test_random_play.py tests/play/test_soak.py tests/firmware/tools/test_bench.py

.PHONY: play test test-long test-ui vm-test image image-test power-cuts pictures translations lint lint-os clean

play: $(VENV)/has-play
	@$(BIN)/hatbox $(ARGS)

# Many tests start a Python of their own, which must not compile the source each time.
test test-long test-ui: export PYTHONDONTWRITEBYTECODE =

test: $(VENV)/has-test
	$(BIN)/pytest -q -n 2 --dist worksteal $(LONG_TESTS:%=--ignore=%) $(ARGS)

test-long: $(VENV)/has-test
	$(BIN)/pytest -q -n 2 --dist loadfile $(LONG_TESTS) $(ARGS)

test-ui: $(VENV)/has-dev
	$(BIN)/pytest -q tests/ui $(ARGS)

vm-test: $(VENV)/has-test
	$(BIN)/pytest -q -s tests/vm $(ARGS)

image:
	@$(PYTHON) -B -c 'import sys; from hal.builds import BUILDS; sys.argv[1] in BUILDS \
		or sys.exit("BUILD must be one of: " + ", ".join(BUILDS))' '$(BUILD)'
	systemd/image/workshop.sh systemd/image/build.sh $(BUILD) $$(git describe --always --dirty)

image-test:
	systemd/image/workshop.sh pytest -v -s -p no:cacheprovider --confcutdir tests/image tests/image $(ARGS)

power-cuts: $(VENV)/has-test
	$(BIN)/python -m tests.play.power_cuts $(ARGS)

pictures: $(VENV)/has-dev
	$(BIN)/hatbox screens docs/screens
	$(BIN)/python -m tests.pin_tables
	REDRAW_PICTURES=1 $(BIN)/pytest -q tests/firmware/output/test_simulator_picture.py tests/ui/test_pictures.py

translations: $(VENV)/has-test
	$(BIN)/python -m firmware.tools.messages $(ADD)

lint: $(VENV)/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-os:
	systemd/check.sh

clean:
	rm -rf $(VENV) build *.egg-info firmware/text/locales/*.mo

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Hatbox needs Python 3.11 or later. Name one: make PYTHON=python3.12" >&2; exit 2; }
	$(PYTHON) -m venv $(VENV) \
		|| { $(PYTHON) -m venv --without-pip $(VENV) && $(PYTHON) -m pip --python $(BIN)/python install -q pip; }

$(VENV)/has-play: $(BUILT_FROM) | $(BIN)/pip
	$(BIN)/pip install -q -e .
	@touch $@

$(VENV)/has-test $(VENV)/has-dev: $(VENV)/has-%: $(BUILT_FROM) | $(BIN)/pip
	$(BIN)/pip install -q -e '.[$*]'
	@touch $@
