name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
          cache: npm
      - run: rustup toolchain install 1.100 --profile minimal && rustup default 1.100
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run
