name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: bash .ci/run
      - run: python3 build.py wheels
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: ls wheels/chromatic_orbits-"${GITHUB_REF_NAME#v}"-*.whl
      - name: Check the Linux wheels' tags
        run: |
          python3 -m pip install auditwheel==6.8.2
          for machine in x86_64 aarch64; do
            auditwheel show wheels/*manylinux*_"$machine".whl | tr '\n' ' ' | grep -E 'platform tag: +"manylinux_2_(5|12|17)_'
          done
      - name: Note the digests that each wheel must give
        run: PYTHONPATH=py .venv/bin/python tests/parity/installed.py write wheels/digests.json
      - uses: actions/upload-artifact@v4
        with:
          name: wheels
          path: wheels

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 15
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          sparse-checkout: tests/parity
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v5
        with:
          name: wheels
          path: wheels
      - name: Install the wheel that pip chooses for this system
        run: |
          python -m pip install numpy
          python -m pip install --no-index --find-links wheels chromatic-orbits
      - run: python tests/parity/installed.py check wheels/digests.json
      - run: chromatic-orbits plot lotus -o lotus.svg
      - name: Check the macOS wheels' tags
        if: runner.os == 'macOS'
        run: |
          python -m pip install delocate==0.13.0
          for machine in arm64 x86_64; do
            delocate-wheel --require-archs "$machine" --require-target-macos-version 11.0 -w checked wheels/*macosx*_"$machine".whl
          done

  attach:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: wheels
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md."
          gh release upload "$GITHUB_REF_NAME" ./*.whl --clobber
