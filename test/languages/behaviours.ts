// One program for each language that is slow to compile. It does what its input names, and then prints 5.

const kotlin = `package contest.a
import java.util.TreeMap
fun down(n: Int): Int = if (n == 0) 0 else down(n - 1) + 1
fun main() {
  var five = 5
  when (readLine()) {
    "usual" -> five = TreeMap(mapOf(2 to 3)).entries.map { (a, b) -> "%d".format(a + b) }.first().toInt() + "я".length - 1
    "garbage" -> { val keep = arrayOfNulls<IntArray>(2000); for (i in 0 until 100000) keep[i % 2000] = IntArray(500) }
    "deep" -> five += down(1000000) - 1000000
    "array" -> five = IntArray(50 shl 20) { 5 }.last()
    "loop" -> while (five > 0) five = five % 7 + 1
    "grow" -> { val keep = ArrayList<LongArray>(); while (true) keep.add(LongArray(1000) { 1 }) }
    "huge" -> five = LongArray(1 shl 30) { 5 }.size
    "throw" -> error("thrown")
    "throw on a thread" -> { val thread = Thread(null, { error("thrown") }, "", 1L shl 26); thread.start(); thread.join(); return }
  }
  println(five)
}
`;

const csharp = `using System; using System.Collections.Generic; using System.Linq; using System.Numerics; using System.Threading;
namespace Contest { class Solution {
  static int Down(int n) { return n == 0 ? 0 : Down(n - 1) + 1; }
  static void Main() {
    int five = 5;
    switch (Console.ReadLine()) {
      case "usual": five = (int)BigInteger.Parse(new SortedSet<double> { 2, 3 }.Sum().ToString("F0")) + "я".Length - 1; break;
      case "garbage": var some = new int[2000][]; for (int i = 0; i < 100000; i++) some[i % 2000] = new int[500]; break;
      case "deep": five += Down(1000000) - 1000000; break;
      case "array": var cells = new int[50 << 20]; for (int i = 0; i < cells.Length; i++) cells[i] = 5; five = cells[9]; break;
      case "loop": while (five > 0) five = five % 7 + 1; break;
      case "grow": var keep = new List<string>(); while (true) keep.Add(new string('x', 4000));
      case "huge": var all = new long[1 << 30]; for (int i = 0; i < all.Length; i++) all[i] = 5; break;
      case "throw": throw new InvalidOperationException("thrown");
      case "throw on a thread": new Thread(() => { throw new Exception("thrown"); }, 1 << 26).Start(); return;
    }
    Console.WriteLine(five);
  }
} }
`;

const ruby = `require 'set'
require 'prime'
def down(n) n.zero? ? 0 : down(n - 1) + 1 end
five = 5
case gets.chomp
when 'usual' then five = Set[*Prime.first(2)].sum + 'я'.size - 1
when 'garbage' then keep = []; 30_000.times { |i| keep[i % 200] = [i] * 2000 }
when 'deep' then five += down(10**6) - 10**6
when 'array' then five = Array.new(25 << 20, 5).last
when 'loop' then loop {}
when 'grow' then keep = []; loop { keep << 'x' * 4000 }
when 'huge' then Array.new(1 << 40, 5)
when 'throw' then raise 'thrown'
when 'throw on a thread' then Thread.new { raise 'thrown' }.join
end
puts five
`;

const haskell = `import Control.Monad
import Data.Array.ST
import Data.Array.Unboxed
import Data.List
import qualified Data.Map as Map
down :: Int -> Int
down n = if n == 0 then 0 else (down (n - 1) + 1) \`mod\` 1000003
spin :: Int -> Int
spin n = if n == 0 then 0 else spin (n \`mod\` 7 + 1)
filled :: Int -> Int
filled size = runSTUArray (newArray (1, size) 5) ! size
main :: IO ()
main = do
  name <- getLine
  let one = min 1 (length name)
  print $ case name of
    "usual" -> sum (Map.fromList [(one, 2), (2, 3)]) + length "я" - 1
    "garbage" -> Map.size (foldl' (\\kept i -> Map.insert (i \`mod\` 100000) i kept) Map.empty [one .. 1000000]) - 99995
    "deep" -> down (one * 1000000) - 999995
    "array" -> filled (one * 25 * 2 ^ 20)
    "loop" -> spin one
    "grow" -> length (reverse [one ..])
    "huge" -> filled (one * 2 ^ 32)
    _ -> error "thrown"
`;

export const BEHAVIOURS = { kotlin, csharp, ruby, haskell };
