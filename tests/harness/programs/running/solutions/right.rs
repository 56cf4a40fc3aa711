// A right solution: depth-first search that copies the sea at each bite.
use std::io::Read;

const DR: [i32; 8] = [-1, -1, 0, 1, 1, 1, 0, -1];
const DC: [i32; 8] = [0, -1, -1, -1, 0, 1, 1, 1];

fn step(cell: usize, d: usize) -> Option<usize> {
    let (r, c) = (cell as i32 / 4 + DR[d], cell as i32 % 4 + DC[d]);
    if r < 0 || r > 3 || c < 0 || c > 3 { None } else { Some((r * 4 + c) as usize) }
}

fn dfs(mut sea: Vec<(usize, usize)>, shark: usize) -> usize {
    let (score, heading) = std::mem::replace(&mut sea[shark], (0, 0));
    for n in 1..17 {
        if let Some(from) = sea.iter().position(|fish| fish.0 == n) {
            let mut d = sea[from].1;
            while step(from, d).unwrap_or(shark) == shark {
                d = (d + 1) % 8;
            }
            sea[from].1 = d;
            sea.swap(from, step(from, d).unwrap());
        }
    }
    let line = std::iter::successors(step(shark, heading), |&cell| step(cell, heading));
    score + line.filter(|&cell| sea[cell].0 > 0).map(|cell| dfs(sea.clone(), cell)).max().unwrap_or(0)
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{}", dfs(numbers.chunks(2).map(|pair| (pair[0], pair[1] - 1)).collect(), 0));
}
