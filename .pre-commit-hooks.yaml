- id: benchwiki-check
  name: benchwiki check
  description: Check the benchmark pages that are about to be committed.
  entry: benchwiki check --skip-others
  language: python
  types: [markdown]
  require_serial: true
