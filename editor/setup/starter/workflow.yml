name: benchwiki

on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    defaults:
      run:
        working-directory: "WIKI"
    env:
      BASE: origin/${{ github.base_ref }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - INSTALL
      - name: Show what changed
        # A step's summary holds 1 MiB.
        run: benchwiki diff "$BASE...HEAD" --format markdown --max-bytes 1048576 >> "$GITHUB_STEP_SUMMARY"
      # Without --require, drafts can be merged too. A release leaves them out either way.
      - name: Check the pages that changed
        run: benchwiki check --since "$BASE" --require approved --format github
