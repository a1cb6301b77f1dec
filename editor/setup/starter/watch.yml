name: benchwiki watch

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  watch:
    runs-on: ubuntu-latest
    defaults:
      run:
        working-directory: "WIKI"
    env:
      BASE: HEAD
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - INSTALL
      # The run fails when a fact has moved or a source is dead, and its summary says which.
      - name: Watch the sources
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: benchwiki sources watch --format markdown >> "$GITHUB_STEP_SUMMARY"
