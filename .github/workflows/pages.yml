# Tests each push to main, and publishes the very site that passed. In the repository's settings, Pages must have
# GitHub Actions as its source.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

env:
  # Pinned, since a new lint of clippy's would fail a commit that had passed. So is the image. To move on, change
  # RUSTUP_TOOLCHAIN and runs-on, here and in wheels.yml.
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    # Ubuntu 26.04 has no webkit2gtk-driver.
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
      - run: sudo apt-get update && sudo apt-get install --yes webkit2gtk-driver xvfb
      # This builds dist/, and runs the browser tests against it.
      - run: cargo xtask test
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  publish:
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
