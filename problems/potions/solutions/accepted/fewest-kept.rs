// Finds the fewest flasks that can be kept: a prefix, a gap between the runs and a suffix.
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|token| token.parse().unwrap()).collect();
    let (n, k) = (numbers[0] as usize, numbers[1]);
    let mut p = vec![0; n + 1];
    for i in 0..n {
        p[i + 1] = p[i] + numbers[i + 2];
    }
    let span = p.iter().max().unwrap() - p.iter().min().unwrap();
    // Keeping [0, a), [b, c) and [d, n) leaves (p[a] - p[b]) + (p[c] + p[n] - p[d]). The table holds the first term.
    let mut saved = vec![0u16; 2 * span as usize + 1];
    let mut fewest = n + 1;
    for c in 0..=n {
        for a in 0..=c {
            let slot = &mut saved[(p[a] - p[c] + span) as usize];
            *slot = (*slot).max((c - a + 1) as u16);
        }
        for d in c..=n {
            let need = k - (p[c] + p[n] - p[d]);
            if need.abs() <= span && saved[(need + span) as usize] > 0 {
                fewest = fewest.min(c + 1 - saved[(need + span) as usize] as usize + n - d);
            }
        }
    }
    println!("{}", n as i32 - fewest as i32);
}
