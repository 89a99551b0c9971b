extends Case
## The music, as the engine decodes it.


func test_every_track_is_a_long_loop_in_stereo():
	var files := Array(DirAccess.get_files_at("res://sound")).filter(
		func(file): return file.begins_with("music_") and not file.ends_with(".import")
	)
	expect_gt(files.size(), 6)
	for file in files:
		var track := Speaker.find(file.get_basename())
		expect(track.loop, file)
		expect_gt(track.get_length(), 90.0, file)
		var playback := track.instantiate_playback()
		for from in [5.0, 45.0, 85.0]:
			playback.start(from)
			var middle := 0.0
			var sides := 0.0
			for frame in playback.mix_audio(1.0, 30000):
				middle += pow(frame.x + frame.y, 2.0)
				sides += pow(frame.x - frame.y, 2.0)
			expect_gt(middle, 10.0, "%s is heard at %d s" % [file, from])
			expect_gt(sides / middle, 0.01, "%s has two sides at %d s" % [file, from])


func test_the_title_and_training_have_their_own():
	for scene in ["menus/title", "scenes/training/training"]:
		var root: Node = own(load("res://%s.tscn" % scene).instantiate())
		expect_eq(root.find_child("Music").stream, Speaker.find("music_" + scene.get_file()))
