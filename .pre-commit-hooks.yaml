- id: synesis-check
  name: synesis check
  description: Checks each Synesis project that the commit touches. Needs Deno.
  language: script
  entry: .tasks/pre_commit_hook check
  files: (?i)\.(syn[otp]?|bib|toml)$
  # A commit that only deletes files matches no pattern.
  always_run: true
  require_serial: true

- id: synesis-fmt
  name: synesis fmt
  description: Refuses Synesis files that `synesis fmt` would change. Needs Deno.
  language: script
  entry: .tasks/pre_commit_hook fmt --check
  files: (?i)\.syn[otp]?$
  require_serial: true
