version: "2"
linters:
  enable:
    - errorlint
    - exhaustive
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    exhaustive:
      default-signifies-exhaustive: true
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
