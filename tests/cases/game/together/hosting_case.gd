class_name HostingCase
extends SwarmCase
## For cases that start at the title, and host a second engine over loopback.

var guest: OtherMachine


func _init():
	timeout_seconds = 240.0


func before_each():
	await super()
	Online.listens_at = "127.0.0.1"
	Online.port = 0
	await enter(FightMenus.TITLE)


func after_each():
	get_tree().call_group(Question.GROUP, &"dismiss")
	super()
	get_tree().unload_current_scene()
	Online.leave()
	Seats.clear()
