const NODE_TOKENS = "const tokens = readFileSync(0, 'utf8').split(/\\s+/).filter(Boolean);\n\n";

/** By a language's id: a program that compiles, and prints nothing. */
export const SKELETONS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    c: `#include <stdio.h>

int main(void) {

    return 0;
}
`,
    cpp: `#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);

    return 0;
}
`,
    csharp: `using System;

class Program {
    static void Main() {

    }
}
`,
    go: `package main

func main() {

}
`,
    haskell: `main :: IO ()
main = do
    return ()
`,
    java: `import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));

    }
}
`,
    javascript: `const { readFileSync } = require('node:fs');\n\n${NODE_TOKENS}`,
    kotlin: `fun main() {

}
`,
    pascal: `program Solution;
begin

end.
`,
    python: `def main():
    pass


main()
`,
    ruby: 'tokens = STDIN.read.split\n\n',
    rust: `use std::io::{self, Read};

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();

}
`,
    typescript: `import { readFileSync } from 'node:fs';\n\n${NODE_TOKENS}`,
  }),
);
