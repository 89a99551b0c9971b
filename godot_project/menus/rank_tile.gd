class_name RankTile
extends PanelContainer
## One fight of the journey on the title, with the best rank won in it.


## `rank` is empty for a fight that is not yet won.
func show_fight(fight: JourneyStage, rank: String, is_current: bool) -> void:
	theme_type_variation = &"ChosenTile" if is_current else &"Tile"
	%Fight.text = tr(fight.title)
	%Rank.text = tr(rank) if rank else tr("Not yet won")
	%Rank.theme_type_variation = &"Heading" if rank else &"Muted"
