// Compiled with the answer and the tests. Its names get a random ending, so the answer has none.
package main

import (
	io_UNIQUE "io"
	os_UNIQUE "os"
	atomic_UNIQUE "sync/atomic"
	testing_UNIQUE "testing"
)

// Tests may replace os.Stdin.
var socket_UNIQUE = os_UNIQUE.Stdin
var token_UNIQUE = start_UNIQUE()

func start_UNIQUE() string {
	given, _ := io_UNIQUE.ReadAll(socket_UNIQUE)
	report_UNIQUE("started")
	return string(given[:len(given)-1])
}

func report_UNIQUE(line string) {
	socket_UNIQUE.WriteString(line + "\n")
}

func main() {
	tests := []testing_UNIQUE.InternalTest{
		// tests
	}
	all := func(t *testing_UNIQUE.T) {
		var finished int32
		// It runs after parallel tests too.
		t.Cleanup(func() {
			if t.Failed() || int(finished) < len(tests) {
				report_UNIQUE("failed\nA test failed or was skipped.")
			} else {
				report_UNIQUE(token_UNIQUE)
			}
		})
		for _, test := range tests {
			run := test.F
			t.Run(test.Name, func(t *testing_UNIQUE.T) {
				run(t)
				atomic_UNIQUE.AddInt32(&finished, 1)
			})
		}
	}
	// It is called only if a flag selects tests, which only the answer could have set.
	match := func(string, string) (bool, error) { panic("the answer selected tests") }
	testing_UNIQUE.Main(match, []testing_UNIQUE.InternalTest{{Name: "Tests", F: all}}, nil, nil)
}
