# Runs .ci/run in three jobs side by side, and publishes the site of main once all have passed.
# Publishing needs one setting in the repository: Pages, with GitHub Actions as the source.
name: Tests and site

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.stages }}
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --init --shm-size=1g
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        stages: [mpich site package, openmpi lint, sanitizers]
    env:
      CCACHE_DIR: /tmp/ccache
      STAGES: ${{ matrix.stages }}
    steps:
      - name: Install what the checkout and micromamba need
        run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates git zstd
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: /tmp/ccache
          key: ccache-${{ matrix.stages }}-${{ github.sha }}
          restore-keys: ccache-${{ matrix.stages }}-
      - name: Run the stages
        run: |
          git config --global --add safe.directory '*'
          echo "$STAGES" | xargs .ci/run
      - if: contains(matrix.stages, 'site')
        uses: actions/upload-pages-artifact@v3
        with:
          path: build/site

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: test
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
