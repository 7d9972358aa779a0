# Vets a fleet in each pull request. Copy it to .github/workflows/ in the fleet's
# repository, and set the variable WROUGHT_GIT_URL to where you clone Wrought.
name: vet
on: pull_request
permissions:
  contents: read
jobs:
  vet:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
          cache: false
      - name: Install wrought
        env:
          URL: ${{ vars.WROUGHT_GIT_URL }}
        run: |
          git clone --depth 1 "$URL" "$RUNNER_TEMP/wrought"
          go -C "$RUNNER_TEMP/wrought" install ./cmd/wrought
      - run: wrought vet -f fleet/
