# shellcheck shell=bash
# Sourced by ./dev and .ci/run, which set $root.

# Installs those of the Debian or Ubuntu packages that are missing. Fails if it cannot.
apt_install() {
  command -v apt-get >/dev/null || return 1
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  if [ "$(id -u)" -ne 0 ]; then
    command -v sudo >/dev/null || return 1
    as_root=(sudo)
  fi
  echo "Installing with apt: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2 &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Brings the conda environment in the first argument up to date with the file in the second.
conda_install() {
  local prefix=$1 file=$2 tool create=(env create)
  cmp -s "$file" "$prefix/environment.yml" && return
  if ! tool=$(command -v micromamba || command -v mamba || command -v conda); then
    echo "The packages of $file are needed, and apt cannot install them here." >&2
    echo "Install micromamba, mamba or conda, and run this again." >&2
    exit 1
  fi
  [[ $tool != *micromamba ]] || create=(create)
  echo "Installing the conda-forge packages of $file into $prefix" >&2
  rm -rf "$prefix"
  "$tool" "${create[@]}" --yes --quiet --prefix "$prefix" --file "$file" >&2
  cp "$file" "$prefix/environment.yml"
}

# Installs environment.yml into .env/, and puts that first on the path.
use_conda() {
  local prefix=${root:?}/.env
  conda_install "$prefix" "$root/environment.yml"
  export PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix CXX=$prefix/bin/c++
}

# Makes the tools and libraries available, given their Debian names.
provide() {
  if [ "${CAROM_PACKAGES:-}" = conda ] || [ -d "$root/.env" ] || ! apt_install "$@"; then
    use_conda
  fi
}
