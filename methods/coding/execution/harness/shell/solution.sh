#!/bin/bash
# Stands in for the answer, so that tests that source it run none of its code in their own shell.
if [ -z "${BASH_VERSION-}" ] || [ "${BASH_SOURCE-}" = "$0" ]; then
    exec bash /program/solution.sh "$@"
fi
call_answer() {
    "$BASH" -c 'call_=("$@"); set --
        source /program/solution.sh </dev/null >/dev/null
        declare -F "${call_[0]}" >/dev/null || { echo "${call_[0]}: not found" >&2; exit 127; }
        "${call_[@]}"' bash "$@"
}
command_not_found_handle() { call_answer "$@"; }
# proxies
