# Vets the fleet in each pull request, and shows its diff in the run's summary.
# It belongs in .github/workflows/. Set the repository's variable WROUGHT_GIT_URL to
# where Wrought's source is, and WROUGHT_GIT_REF to the tag of the release you use.
name: vet
on: pull_request
permissions:
  contents: read
jobs:
  vet:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # HEAD merges the pull request into its target, which is HEAD^1.
          fetch-depth: 2
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
          cache: false
      - name: Install wrought
        env:
          URL: ${{ vars.WROUGHT_GIT_URL }}
          REF: ${{ vars.WROUGHT_GIT_REF }}
        run: |
          git clone --depth 1 ${REF:+--branch "$REF"} "${URL:?set the variable WROUGHT_GIT_URL}" "$RUNNER_TEMP/wrought"
          go -C "$RUNNER_TEMP/wrought" install ./cmd/wrought
      - name: Vet
        run: wrought vet -f fleet/ -o github
      - name: Diff
        run: wrought diff -f fleet/ --base HEAD^1 -o markdown >> "$GITHUB_STEP_SUMMARY"
