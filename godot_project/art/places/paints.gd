extends RefCounted
## The colours that the places share.

const TIMBER := Color("5a3a28")
const WOOD := Color("94643c")
const PALE_WOOD := Color("bd8f58")
const IRON := Color("3b3844")
const STEEL := Color("c3ccd8")
const PLASTER := Color("f0dfba")
const STRAW := Color("dfb558")
const LAMPLIGHT := Color("ffd27a")
const RED := Color("b5403a")
const BLUE := Color("3c6c9e")
const GOLD := Color("e8b347")
const LINEN := Color("f2e6cc")
const WATER := Color("4d93ad")
const STONES: Array[Color] = [Color("a39a90"), Color("8f8985"), Color("b3a898"), Color("968c80")]
const LEAVES: Array[Color] = [Color("5d9440"), Color("74a545"), Color("4d8540")]
const AUTUMN: Array[Color] = [Color("e08f35"), Color("d3702f"), Color("e8ae42")]
const PETALS: Array[Color] = [Color("fff4dc"), Color("f7cf52"), Color("e8809a"), Color("b49be6")]
