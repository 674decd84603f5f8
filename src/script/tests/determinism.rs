//! What keeps a script's result the same on every machine.

use super::*;

#[test]
fn tables_are_walked_in_the_order_of_their_keys() {
    let walk = |source: &str| {
        printed(&format!(
            "local t = {{ zinc = 1, [true] = 1, iron = 1, [10] = 1, [2] = 1, [false] = 1 }}
             local keys = {{}}
             for key in {source} do table.insert(keys, tostring(key)) end
             print(table.concat(keys, ' '))"
        ))
    };
    for source in ["t", "pairs(t)", "next, t", "(function() for _ in t do do end end return t end)()"] {
        assert_eq!(walk(source), "2 10 iron zinc false true", "{source}");
    }
    assert_eq!(printed("print(next({ b = 1, a = 2, c = 3 }, 'a')) print(next({}))"), "b 1|nil");
    for source in ["t", "pairs(t)", "next, t"] {
        assert_fails(&format!("local t = {{ [{{}}] = 1 }} for _ in {source} do end"), "no fixed order");
    }
    assert_fails("setmetatable({}, { __mode = 'k' })", "weak tables");
}

#[test]
fn no_text_holds_an_address() {
    assert_eq!(
        printed("print(tostring({}), `{print}`, ('%*'):format(coroutine.create(print)), `{map:hex(1, 1)}`)"),
        "table function thread a set of 1 hex"
    );
    assert_eq!(
        printed("print({ 1, 'a', b = { true } }, ('%f'):format(0 / 0))"),
        "{1, \"a\", b = {true}} nan"
    );
}

#[test]
fn powers_and_sines_come_from_the_portable_library() {
    let expected =
        [libm::pow(1.7, 2.3), libm::sin(1e22), libm::exp(0.3), libm::log(7.0), libm::atan2(1.0, 3.0)];
    let text = printed("print(1.7 ^ 2.3, math.sin(1e22), math.exp(0.3), math.log(7), math.atan2(1, 3))");
    assert_eq!(text.split(' ').map(|number| number.parse().unwrap()).collect::<Vec<f64>>(), expected);
    // Only our own functions word this mistake so, which shows that Luau's are not called.
    assert_fails("local _ = math.sin({})", "converting Lua table to f64");
    assert_fails("local _ = 2 ^ {}", "converting Lua table to f64");
}

#[test]
fn rewriting_keeps_precedence_and_leaves_texts_and_comments_alone() {
    assert_eq!(printed("print(-2 ^ 2, 2 ^ 3 ^ 2, 2 ^ -1, (2 ^ 3) ^ 2, 2 * 3 ^ 2)"), "-4 512 0.5 64 18");
    let texts = "print('a ^ \\' in', [=[in ^ ]] do]=], `^ {2 ^ 3} \\{ in \\u{e9} { #{ 1 } } ^`) --[[ for ^= ]] -- in ^=";
    assert_eq!(printed(texts), "a ^ ' in in ^ ]] do ^ 8 { in é 1 ^");
}

#[test]
fn a_script_has_no_files_clock_or_unkeyed_chance() {
    for call in ["io.open('a')", "os.time()", "os.clock()", "require('./a')", "dofile('a')", "loadfile('a')"]
    {
        assert_fails(call, "no files, network or clock");
    }
    for call in
        ["debug.traceback()", "loadstring('')", "getfenv()", "setfenv(1, {})", "gcinfo()", "collectgarbage()"]
    {
        assert_fails(call, "sandbox");
    }
    for call in ["math.random()", "math.noise(1)"] {
        assert_fails(call, "use `dice` or `noise`");
    }
    assert_fails("dice.roll()", "a key must be given");
    assert_fails("math.sin = print", "readonly");
}

#[test]
fn a_roll_depends_on_the_seed_and_its_key_alone() {
    let roll = printed("print(dice.roll('ore', 3, 4))");
    assert_eq!(printed("dice.roll('other') print(dice.roll('ore', 3, 4))"), roll);
    assert_ne!(printed("print(dice.roll('ore', 4, 3))"), roll);
    let text = script("print(dice.roll('ore', 3, 4))");
    assert_ne!(
        run(&text, &mut blank_map(), Inputs::new(Dice::new(2)), &Progress::default()).unwrap().printed,
        [&*roll]
    );
    // Stored recipes rely on how a key is put together.
    let key =
        Dice::new(1).with(1).with(3).named("ore").with(3).with(3_f64.to_bits()).with(3).with(4_f64.to_bits());
    assert_eq!(roll.parse(), Ok(key.roll()));
}
