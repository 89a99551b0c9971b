extends Case
## The leak shows only when the engine exits, and must be held against its own test alone.


func test_leaked_object():
	expect(Object.new() != null)


func test_sound_last():
	expect(true)
