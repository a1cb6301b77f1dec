name: benchwiki watch

on:
  # A seventh of the pages each day, as the token allows only 1,000 requests an hour.
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: benchwiki-watch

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
      # With the last run's copies, what waited longest goes first, and unchanged files cost little.
      - uses: actions/cache/restore@v4
        with:
          path: .git/benchwiki/sources
          key: benchwiki-sources-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: benchwiki-sources-
      # The run fails when a fact has moved, a source is dead or a host refused. Its summary says which.
      - name: Watch the sources
        timeout-minutes: 330
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: |
          shard=1/1
          if [ "$GITHUB_EVENT_NAME" = schedule ]; then shard="$(date -u +%u)/7"; fi
          benchwiki sources watch --shard "$shard" --format markdown >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: .git/benchwiki/sources
          key: benchwiki-sources-${{ github.run_id }}-${{ github.run_attempt }}

  # GitHub disables a public repository's schedule after 60 idle days, unless it is enabled anew.
  stay-enabled:
    if: github.event_name == 'schedule' && !github.event.repository.private
    runs-on: ubuntu-latest
    permissions:
      actions: write
    steps:
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh api --method PUT "repos/$GITHUB_REPOSITORY/actions/workflows/benchwiki-watch.yml/enable"
