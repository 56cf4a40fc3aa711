// A right solution: depth-first search that copies the sea at each bite.
val DR = intArrayOf(-1, -1, 0, 1, 1, 1, 0, -1)
val DC = intArrayOf(0, -1, -1, -1, 0, 1, 1, 1)
var best = 0

data class Fish(val n: Int, val d: Int)

fun step(cell: Int, d: Int): Int? {
    val r = cell / 4 + DR[d]
    val c = cell % 4 + DC[d]
    return if (r in 0..3 && c in 0..3) r * 4 + c else null
}

fun dfs(before: List<Fish?>, shark: Int, score: Int) {
    val sea = before.toMutableList()
    val eaten = sea.set(shark, null) ?: return
    best = maxOf(best, score + eaten.n)
    for (n in 1..16) {
        val from = sea.indexOfFirst { it?.n == n }
        if (from < 0) continue
        var d = sea[from]!!.d
        while ((step(from, d) ?: shark) == shark) d = (d + 1) % 8
        sea[from] = sea.set(step(from, d)!!, Fish(n, d))
    }
    generateSequence(step(shark, eaten.d)) { step(it, eaten.d) }.forEach { dfs(sea, it, score + eaten.n) }
}

fun solve() {
    val numbers = List(4) { readLine()!!.split(" ") }.flatten().map { it.toInt() }
    dfs(numbers.chunked(2) { Fish(it[0], it[1] - 1) }, 0, 0)
    println(best)
}

fun main() = solve()
