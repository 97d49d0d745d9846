# shellcheck shell=bash disable=SC2154
# The Python package and the installable artefacts. Sourced by ./dev after setup.sh.

python_tools=$root/build/python-tools
# Given to `configure` after need_python_tools, these add the target carom_python.
python_flags=(-DCAROM_BUILD_PYTHON=ON -DPython_EXECUTABLE="$python_tools/bin/python")

# Makes the environment build/python-tools: with micromamba or conda where there is one, else with venv and pip.
need_python_tools() { alone python make_python_tools; }

make_python_tools() {
  local packages=("nanobind>=2.5,<3" "scikit-build-core>=0.11" distributed mypy numpy pandas pip pytest tqdm)
  local stamp=$python_tools/carom-packages.txt
  if [[ -f $stamp && $(<"$stamp") == "${packages[*]}" ]]; then return 0; fi
  echo "dev: installing the Python tools in build/python-tools" >&2
  from_conda_forge "$python_tools" python=3.12 matplotlib-base "${packages[@]}" ||
    from_pip "$python_tools" matplotlib "${packages[@]}"
  echo "${packages[*]}" >"$stamp"
}

# Builds build/python/carom, from the same libraries as build/carom.
build_python() {
  need "${build_packages[@]}" "${picture_packages[@]}"
  need_python_tools
  configure build "${python_flags[@]}"
  compile build carom_cli carom_man_page carom_python
}

# in_python ARGUMENTS... runs the tools' Python with that package.
in_python() {
  (cd "$root" && PYTHONPATH=$root/build/python "$python_tools/bin/python" "$@")
}

# The package, the docs' samples, and what can be installed from build/ without compiling the library again.
test_python() {
  need dpkg-dev file man-db
  build_python
  in_python -m pytest -q tests/python tests/packaging/test_flags.py tests/packaging/test_install.py
}

lint_python() {
  need_python_tools
  (cd "$root" && "$python_tools/bin/python" -m mypy)
}

bench_python() {
  build_python
  in_python bench/python.py
}

# Puts the wheel, the sdist and the .deb in build/dist, and tries every way to install carom.
dev_package() {
  need ccache dpkg-dev file git man-db
  build_python
  rm -rf "$root/build/dist"
  CAROM_DIST=$root/build/dist in_python -m pytest -v tests/packaging "$@" >&2
  ls -d "$root"/build/dist/*
}
