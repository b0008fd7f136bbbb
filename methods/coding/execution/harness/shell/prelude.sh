# Runs in the tests' shell, before them.
source /tmp/solution.sh

# A comparison on a line of its own is an assertion, even without `set -e`.
fail_on_comparison() {
    case $1 in
    '['* | 'test '* | 'diff '* | 'cmp '* | 'grep '* | false | '(('*[=\!\<\>]=* | '(('*' '[\<\>]' '*)
        echo "Failed: $1" >&2
        exit 1
        ;;
    esac
}
set -E
trap '(( BASH_SUBSHELL )) || fail_on_comparison "$BASH_COMMAND"' ERR

# A handler that cleans up and exits would let the answer end the tests with a signal.
trap() {
    local event
    [[ ${1-} == -- ]] && shift
    for event in "${@:2}"; do
        case ${event^^} in EXIT | 0 | ERR) builtin trap -- "$1" "$event" ;; esac
    done
}

# The answer is executable already, and read-only.
chmod() { [[ ${!#} == *solution.sh ]] || command chmod "$@"; }
