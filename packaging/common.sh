# Shared by the scripts that install what is missing and build.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
    g++ cmake ninja-build pkg-config
    qt6-base-dev qt6-charts-dev qt6-svg-dev libqt6opengl6-dev libgl-dev qt6-qpa-plugins
    fonts-dejavu-core libeigen3-dev libtbb-dev libhwy-dev libxgboost-dev libfast-float-dev
    libarchive-dev zlib1g-dev libicu-dev libxxhash-dev nlohmann-json3-dev libcli11-dev libfmt-dev
    liborcus-dev libgsf-1-dev libxlsxwriter-dev libsqlite3-dev qt6-wayland
)
test_packages=(libgtest-dev libgmock-dev librapidcheck-dev poppler-utils)

install_missing() {
    local missing=() package
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]})) || return 0
    echo "Installing these Debian packages: ${missing[*]}" >&2
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    "${apt[@]}" update >&2
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}

# build TARGET [CMAKE OPTION...]
build() {
    cmake -S "$root" --preset release --log-level=WARNING "${@:2}" >/dev/null
    cmake --build "$root/build/release" --parallel "$(nproc)" --target "$1" >&2
}
