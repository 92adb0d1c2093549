GOLANGCI := v2.15.0
AXE := 4.14.1
PORT ?= 8080
FUZZTIME ?= 1m

linter := .build/golangci-lint-$(GOLANGCI)/golangci-lint
axe := .build/node_modules/axe-core/axe.min.js
wasm := GOOS=js GOARCH=wasm
fuzzing := -fuzztime $(FUZZTIME) -fuzzminimizetime 1s

.PHONY: run dist package test lint bench fuzz snippets browser

run:
	@go run ./cmd/site -serve -port $(PORT)

dist:
	rm -rf dist
	go run ./cmd/site -out dist

package: dist
	tar -czf backoff-planner.tar.gz -C dist .

test: browser $(axe)
	go test -timeout 30m ./...

lint: $(linter)
	$(linter) run ./...
	$(wasm) $(linter) run ./...
	go vet -tags snippets ./...
	$(wasm) go vet ./...

bench: browser
	go test ./internal/e2e -count=1 -timeout 30m -run '^$$' -bench Browser -benchtime 1x
	go test ./internal/fleet -count=1 -v -run Published -all-rows
	go test ./internal/plan -run '^$$' -bench . -benchtime 200ms
	$(wasm) go test ./internal/plan -exec "env -i PATH=$$PATH $$(go env GOROOT)/lib/wasm/go_js_wasm_exec" -run '^$$' -bench . -benchtime 200ms

fuzz:
	go test ./internal/units -run '^$$' -fuzz FuzzReadDuration $(fuzzing)
	go test ./internal/draft -run '^$$' -fuzz FuzzParseLink $(fuzzing)
	go test ./internal/draft -run '^$$' -fuzz FuzzParseFile $(fuzzing)
	go test ./internal/config -run '^$$' -fuzz FuzzRead $(fuzzing)

snippets:
	go test -tags snippets -count=1 -timeout 30m ./internal/snippets

# $(call need,commands,Debian package,advice) makes sure that one of the commands is there.
need = for c in $(1); do command -v "$$c" >/dev/null && exit 0; done; \
	[ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null || { echo "$(3)" >&2; exit 1; }; \
	apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $(2)

browser:
	@$(call need,"$$CHROME" chromium chromium-browser google-chrome google-chrome-stable chrome,chromium,Install Chromium or Chrome for the browser tests or set CHROME to its path.)

$(axe):
	@$(call need,npm,npm,Install npm: the accessibility test gets axe-core with it.)
	npm install --prefix .build --no-save --no-audit --no-fund --ignore-scripts axe-core@$(AXE)

$(linter):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI)
