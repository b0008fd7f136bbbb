# Holds the token, and runs the tests in another Bash, which has neither it nor the report.
IFS= read -rd '' token && IFS= read -rd '' prelude && IFS= read -rd '' tests || exit
exec 9<&0 </dev/null

if ! fault=$(printf %s "$tests" | "$BASH" -O extglob -n 2>&1); then
    printf 'broken\n%s' "$fault" >&9
    exit 1
fi
echo started >&9
if ! fault=$("$BASH" -O extglob -n /program/solution.sh 2>&1); then
    printf 'syntax\n%s' "$fault" >&9
    exit 1
fi
start='mapfile -td "" job_; exec </dev/null; eval "${job_[0]}"; eval "${job_[1]}"'
if printf '%s\0' "$prelude" "$tests" 9>&- | "$BASH" -c "$start" /tmp/tests.sh 9>&-; then
    echo "$token" >&9
else
    printf 'failed\nThe tests ended with status %s.' "$?" >&9
fi
