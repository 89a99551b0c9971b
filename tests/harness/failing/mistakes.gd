extends Case
## Each test must fail for the reason that it is named for, and leave the sound ones passing.


func test_sound_first():
	expect(true)


func test_wrong_values():
	expect(false, "plain")
	expect_eq([1, 2], [1, 3])
	expect_ne(1, 1.0)
	expect_near(NAN, 1.0)
	expect_gt(1, 1)
	expect_lt(2, 2)
	expect_has("sword", "axe")
	await until(func(): return false, 0.1)


func test_asserts_nothing():
	await frames()


func test_script_error():
	expect(true)
	var nothing = null
	nothing.strike()


func test_undeclared_error():
	expect_error("this one")
	push_error("this one")
	push_error("not that one")


func test_undeclared_warning():
	expect(true)
	push_warning("careful")


func test_declared_error_never_comes():
	expect_error("this one")


func test_leaked_node():
	expect(Node.new() != null)


func test_sound_last():
	expect(true)
