# shellcheck shell=bash disable=SC2154
# The languages whose functions a caller runs. `.ci/run` sources this, and has set `work`.

DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    r-base-core rakudo >/dev/null

# Debian has no Julia.
ln -s "$(conda julia julia)/julia" "$work/bin/julia"

# Each script is checked by its own implementation, with warnings as errors where it has them.
lint_callers() {
    local scripts=src/language/templates/caller
    perl -Mwarnings=FATAL,all -c $scripts/script.pl
    php -l $scripts/script.php
    luac5.4 -p $scripts/script.lua
    Rscript -e 'invisible(parse(commandArgs(TRUE)))' $scripts/script.r
    raku -c $scripts/library.raku
    ghc -v0 -fno-code -Wall -Werror $scripts/GolfcheckCaller.hs
}
