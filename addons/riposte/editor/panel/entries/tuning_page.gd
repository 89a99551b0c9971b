@tool
extends "../page.gd"
## The numbers that belong to no single entry.


func refresh() -> void:
	%Form.show_entry(file, "tuning", "")


func reveal(place: Dictionary) -> bool:
	%Form.point_at(place.get("path", "") if place.section == "tuning" else "")
	return place.section == "tuning"
