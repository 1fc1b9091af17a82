// Sorts by growth, then finds the most that each number of days can remove with one knapsack.
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (n, t) = (numbers[0], numbers[1]);
    let mut willows: Vec<(usize, usize)> = numbers[2..].chunks(2).map(|pair| (pair[1], pair[0])).collect();
    willows.sort();

    let mut removed = vec![0; n + 1];
    for (i, &(growth, height)) in willows.iter().enumerate() {
        for day in (1..=i + 1).rev() {
            removed[day] = removed[day].max(removed[day - 1] + height + day * growth);
        }
    }
    let uncut = |day: usize| willows.iter().map(|&(growth, height)| height + day * growth).sum::<usize>();
    println!("{}", (1..=n).find(|&day| uncut(day) - removed[day] < t).unwrap());
}
