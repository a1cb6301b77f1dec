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
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install benchwiki
        env:
          # A repository variable, so that a pull request cannot choose the tool that judges it.
          SOURCE: ${{ vars.BENCHWIKI_SOURCE }}
        run: pip install "${SOURCE:?Set the repository variable BENCHWIKI_SOURCE to git+URL@COMMIT}"
      - name: Show what changed
        run: benchwiki diff "$BASE...HEAD" --format markdown >> "$GITHUB_STEP_SUMMARY"
      # Without --require, drafts can be merged too. A release leaves them out either way.
      - name: Check the pages that changed
        run: benchwiki check --since "$BASE" --require approved --format github
