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

# The answer is executable already, and read-only.
chmod() { [[ ${!#} == *solution.sh ]] || command chmod "$@"; }
