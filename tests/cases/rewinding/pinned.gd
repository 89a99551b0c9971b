extends Case

const Fingerprint := preload("res://harness/fingerprint.gd")


func test_every_platform_fights_the_same_fight():
	expect_eq(add(Fingerprint.new()).fight(), Fingerprint.PINNED)
