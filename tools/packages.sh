# shellcheck shell=bash disable=SC2034
# The Debian 12 packages that each job needs, and how they are installed.

build_packages=(
  bazel-bootstrap bazel-rules-java default-jdk-headless g++ lld protobuf-compiler
  libabsl-dev libarchive-dev libboost1.81-dev libboost-url1.81-dev libbz2-dev libc-ares-dev
  libcli11-dev libexpat1-dev libfmt-dev libgrpc++-dev liblzma-dev libprotobuf-dev libre2-dev
  libspdlog-dev libssl-dev libyaml-cpp-dev nlohmann-json3-dev prometheus-cpp-dev
  libgoogle-perftools-dev zlib1g-dev ca-certificates
)
test_packages=(
  libgmock-dev libgtest-dev
  bzip2 curl dpkg-dev jq openssl python3 python3-grpcio python3-jsonschema python3-protobuf
  python3-pytest python3-yaml xz-utils busybox-static rpm tzdata
)
lint_packages=(clang-format-19 clang-tidy-22 flake8 git mypy shellcheck)

# need PACKAGE...: installs those that are missing, and says so.
need() {
  local package missing=() as_root=()
  for package in "$@"; do
    [ "$(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# need_program PROGRAM PACKAGE...: installs the packages unless the program is already on PATH.
need_program() {
  command -v "$1" >/dev/null || need "${@:2}"
}
