name: Beatlane
description: Checks maps for fair play and missing files, and verifies golden replays against them.

inputs:
  maps:
    description: The folder of the maps. If it is empty, nothing is checked, and replays are verified by themselves.
    default: maps
  golden:
    description: The folder of the replays. If it is empty, nothing is verified.
    default: golden
  check-flags:
    description: More flags for `beatlane check`, such as --deny-warnings or --no-media.
    default: ""
  verify-flags:
    description: More flags for `beatlane verify`, such as --shard 1/2 or --junit report.xml.
    default: ""

runs:
  using: composite
  steps:
    - name: Name this version
      id: version
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find Cargo.* build.rs src assets beatmaps -type f | LC_ALL=C sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "key=beatlane-$RUNNER_OS-$RUNNER_ARCH-${ImageOS:-any}-$hash" >>"$GITHUB_OUTPUT"
        echo "$RUNNER_TEMP/beatlane/bin" >>"$GITHUB_PATH"

    - name: Restore the build
      id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/beatlane
        key: ${{ steps.version.outputs.key }}

    - name: Build
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        # The runner's own Rust may be missing or too old.
        install() { cargo install --locked --no-default-features --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/beatlane"; }
        install || { rustup toolchain install stable --profile minimal && RUSTUP_TOOLCHAIN=stable install; }

    # A job that fails would save nothing at its end, and failing is what this one is for.
    - name: Keep the build
      if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/beatlane
        key: ${{ steps.version.outputs.key }}

    - name: Check and verify
      shell: bash
      env:
        MAPS: ${{ inputs.maps }}
        GOLDEN: ${{ inputs.golden }}
        CHECK_FLAGS: ${{ inputs.check-flags }}
        VERIFY_FLAGS: ${{ inputs.verify-flags }}
      run: |
        set -f
        status=0
        [[ -z $MAPS ]] || beatlane check --github $CHECK_FLAGS -- "$MAPS" || status=$?
        [[ -z $GOLDEN ]] || beatlane verify --github ${MAPS:+"--maps=$MAPS"} $VERIFY_FLAGS -- "$GOLDEN" || status=$?
        exit $status
