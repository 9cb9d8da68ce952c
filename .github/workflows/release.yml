name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, libc: auto }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, libc: auto }
          - { os: ubuntu-latest, target: x86_64-unknown-linux-musl, libc: musllinux_1_2 }
          # There is none for musl on ARM64, where the grammars of tree-sitter have no wheels and do not build.
          - { os: macos-15-intel, target: x86_64-apple-darwin, libc: auto }
          - { os: macos-latest, target: aarch64-apple-darwin, libc: auto }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, libc: auto }
          - { os: windows-11-arm, target: aarch64-pc-windows-msvc, libc: auto }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: ${{ matrix.libc }}
          args: --release --locked --out dist
      - name: Try the wheel
        if: matrix.libc == 'auto'
        run: bash .ci/try-wheel
      - name: Try the wheel on musl
        if: matrix.libc != 'auto'
        run: docker run --rm -v "$PWD:/malpan" -w /malpan python:3.13-alpine sh -c "apk add build-base && sh .ci/try-wheel"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - run: pipx run --spec dist/*.tar.gz malpan --version
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist

  release:
    needs: [wheel, sdist]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with: { path: dist, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" dist/* --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}

  pypi:
    # docs/architecture.md says how a maintainer turns this on.
    if: vars.PUBLISH_TO_PYPI == 'true'
    needs: release
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v7
        with: { path: dist, merge-multiple: true }
      - uses: pypa/gh-action-pypi-publish@release/v1
