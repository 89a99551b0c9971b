extends Case
## Must fail: it does not compile.


func test_never_runs():
	expect(no_such_variable)
