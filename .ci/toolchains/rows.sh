# shellcheck shell=bash
# The less common languages that a package registry has. Sourced by .ci/run.

DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    beef clojure dc jq octave pari-gp scala tcl zsh >/dev/null
pip install --quiet thunno2
programs=$(conda powershell powershell)
export PATH="$PATH:$programs"
