# Builds the packages as a release is built and tries them on real Windows. Also builds the way that a contributor on
# Windows would: natively under MSYS2, and on Ubuntu, which is what WSL installs.
name: Windows
on: [push, pull_request, workflow_dispatch]
permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: ./dev package
      - run: cmake --build --preset windows --target unit_tests
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist/
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: unit-tests
          path: build/windows/test-bin/
          if-no-files-found: error

  try:
    needs: package
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
      - name: Install, test, render and uninstall
        shell: cmd
        run: |
          set SETUP=
          for %%S in (packages\DesktopCrash-*-Setup.exe) do set "SETUP=%%S"
          if not defined SETUP (echo There is no installer in packages.& exit /b 1)
          call installer\try.cmd "%SETUP%" unit-tests\unit_tests.exe
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: render
          path: try.png

  msys2:
    runs-on: windows-latest
    timeout-minutes: 60
    defaults:
      run:
        shell: msys2 {0}
    steps:
      - uses: actions/checkout@v4
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          pacboy: gcc:p cmake:p ninja:p nasm:p glm:p python-glad:p
      - run: cmake --preset msys2
      - run: cmake --build --preset msys2
      - run: ctest --preset msys2

  ubuntu:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: ./dev run
      - uses: actions/upload-artifact@v4
        with:
          name: ubuntu-render
          path: build/show.png
          if-no-files-found: error
