# shellcheck shell=bash
# C#. The compilers for C, C++, Java and Rust are there already.
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    mono-mcs libmono-system-numerics4.0-cil >/dev/null
