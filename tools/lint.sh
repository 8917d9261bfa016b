#!/bin/bash
# lint.sh [--fix]: checks the format and the layers of the C, and lints the shell and the Python.
set -euo pipefail
cd "$(dirname "$0")/.."

sources() {
    find .ci bench cli examples include plugin python src tests tools -type f \( "$@" \) -print0
}

format=(--dry-run --Werror)
[ "${1:-}" != --fix ] || format=(-i)
status=0
sources -name '*.[ch]' -o -name '*.cpp' | xargs -0 clang-format-22 "${format[@]}" || status=1
sources -name '*.sh' -o -name '*.bash' -o -path .ci/run | xargs -0 shellcheck || status=1
tools/lint-layers.sh || status=1
sources -name '*.py' | xargs -0 flake8 || status=1
for folder in bench python tests/assertions tests/costs tests/proofs/{prover,tools} tools; do
    mypy --strict --no-error-summary --cache-dir build/mypy "$folder" || status=1
done
# Triton is not installed for this, so what comes from it has no types.
mypy --strict --no-error-summary --cache-dir build/mypy --ignore-missing-imports \
    --allow-untyped-decorators python examples/triton tests/triton || status=1
exit $status
