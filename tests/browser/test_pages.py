"""Uses the pages as a reader would, in Chromium."""

import json

from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys

import driver
import inputs


class Replay(driver.ChromiumTest):
    def test_buttons_step_through_the_oracles_states(self):
        self.open_game(inputs.SAMPLE_1)
        states = self.oracle(inputs.SAMPLE_1, [7, 22, 33])
        self.assertEqual(len(states), 6)
        for state in states:
            self.click("Next")
            self.assertEqual(self.cells(), state)
        self.assertIn("Score 33", self.one(".score").text)
        self.click("Back")
        self.assertEqual(self.cells(), states[-2])

    def test_keys_step_through_each_fishs_turn(self):
        self.open_game(inputs.SAMPLE_1)
        self.one("[type=checkbox]").click()
        states = self.oracle(inputs.SAMPLE_1, [7, 22, 33], ("bite", "turn", "swim"))
        for state in states[:20]:
            self.press(Keys.RIGHT)
            self.assertEqual(self.cells(), state)
        self.press(Keys.LEFT)
        self.assertEqual(self.cells(), states[18])
        self.press(Keys.END)
        self.assertEqual(self.cells(), states[-1])

    def test_fish_glide_while_it_plays_and_it_stops_at_the_end(self):
        self.open_game(inputs.POSITION, motion="no-preference")
        self.assertNotEqual(self.one(".piece").value_of_css_property("transition-duration"), "0s")
        self.one(".replay .board").click()
        self.press(Keys.SPACE)
        self.assertEqual(self.one(".primary").text, "Pause")
        self.wait_for(lambda: self.one(".primary").text == "Play")
        self.wait_for(lambda: self.cells() == self.oracle(inputs.POSITION, [3])[-1])

    def test_the_tree_and_the_choices_lead_to_any_node(self):
        self.open_game(inputs.SAMPLE_1)
        self.assertEqual([node.text for node in self.all(".node.best .eaten")], ["7", "15", "11"])
        self.one("[data-node='1']").click()
        self.one("[data-node='2']").click()
        self.assertEqual(self.cells(), self.oracle(inputs.SAMPLE_1, [25])[0])
        self.click("Unfold all")
        self.one("[data-node='2']").click()
        self.press(Keys.UP)
        self.assertEqual(self.cells(), self.oracle(inputs.SAMPLE_1, [33])[0])
        for key in (Keys.HOME, Keys.RIGHT, Keys.RIGHT):
            self.press(key)
        self.assertEqual(len(self.all(".replay .marked")), 3)
        self.all(".node")[-1].click()
        self.assertEqual(self.cells(), self.oracle(inputs.SAMPLE_1, [15])[0])

    def test_the_widest_tree_unfolds_whole_at_phone_width(self):
        self.open_game(inputs.WIDE, width=320)
        self.click("Unfold all (386)")
        self.assertEqual(len(self.all(".node")), 386)
        self.assert_no_sideways_scroll()
        self.one("[data-node='385']").click()
        last_bite = self.explain(inputs.WIDE, "--trace").split("bite ")[-1].splitlines()[0]
        self.assertEqual(self.cells(), last_bite.split(" ", 1)[1])

    def test_a_divergence_shows_both_states(self):
        self.open_game(inputs.SAMPLE_1, "--solver", "mutant:keeps-direction", status=1, width=320)
        right = self.oracle(inputs.SAMPLE_1, [19])[0]
        self.assertEqual(self.cells(".side .board"), right)
        self.assertEqual(self.cells(".side + .side .board"), right.replace("S:2", "S:6"))
        self.assertEqual(len(self.all(".side .marked")), 2)
        self.assert_no_sideways_scroll()
        self.click("Show this step")
        self.assertEqual(self.cells(), right)

    def test_dark_and_light_differ(self):
        backgrounds = set()
        for scheme in ("light", "dark"):
            self.open_game(inputs.SAMPLE_1, scheme=scheme)
            backgrounds.add(self.one("body").value_of_css_property("background-color"))
        self.assertEqual(len(backgrounds), 2)

    def test_the_wrong_turn_is_shown_and_marked(self):
        self.open_game(inputs.SAMPLE_1, "--solver", "mutant:traded-fish-stale", status=1)
        self.assertIn("This is a solver ", self.one(".mistake").text)
        self.assertEqual(self.one(".flag").text, "")
        self.click("Show this step")
        self.assertEqual(self.cells(), self.cells(".side .board"))
        self.assertRegex(self.one(".caption").text, r"^Fish 1 at \(1,1\)")
        self.assertEqual(self.one(".flag").text, "✗ It leaves the rules at this step.")
        self.assertEqual(self.one(".node.wrong").get_attribute("aria-current"), "true")
        self.assert_in_view(".replay .board")
        self.press(Keys.RIGHT)
        self.assertEqual(self.one(".flag").text, "")

    def test_a_bite_that_is_never_tried_is_marked_among_the_choices(self):
        self.open_game(inputs.SAMPLE_1, "--solver", "mutant:stops-at-first-fish", status=1)
        self.click("Wrong step")
        self.assertEqual(self.cells(), self.oracle(inputs.SAMPLE_1, [7])[1])
        self.assertEqual(self.one(".node.wrong .eaten").text, "15")

    def test_a_given_route_is_the_one_that_plays(self):
        self.open_game(inputs.SAMPLE_1, "--route", "0,0 1,1")
        self.assertIn("That is 14 short", self.one(".states").text)
        self.press(Keys.END)
        self.assertEqual(self.cells(), self.oracle(inputs.SAMPLE_1, [19])[1])
        self.open_game(inputs.SAMPLE_1, "--route", "0,0 0,1", status=1)
        self.assertIn("Step 2, to (0,1), is illegal", self.one(".states").text)
        self.click("Show this step")
        self.assertEqual(self.cells(), self.oracle(inputs.SAMPLE_1, [7])[1])

    def test_a_trace_with_two_sharks_is_drawn_with_both(self):
        trace = self.folder / "trace.txt"
        trace.write_text(self.explain(inputs.SAMPLE_1, "--trace").replace("19 0:0", "19 S:6"))
        self.open_game(inputs.SAMPLE_1, "--against", trace, status=1)
        right = self.oracle(inputs.SAMPLE_1, [19])[0]
        self.assertEqual(self.cells(".side + .side .board"), right.replace("0:0", "S:6"))
        self.click("Show this step")
        self.assertEqual(self.cells(), right)

    def test_only_the_true_best_has_a_star_and_there_is_a_way_back_to_it(self):
        self.open_game(inputs.SAMPLE_1)
        self.one("[data-node='1']").click()
        self.press(Keys.RIGHT)
        self.assertEqual(self.one(".score").text, "Score 19 of 25")
        self.assertEqual([total.text for total in self.all(".total") if "★" in total.text],
                         ["≤ 33 ★"])
        self.click("Best route")
        self.assertEqual(self.one(".score").text, "Score 7 of 33")
        self.press(Keys.END)
        self.assertEqual(self.one(".score").text, "Score 33 of 33")

    def test_nothing_moves_from_step_to_step(self):
        for width in (1280, 320):
            self.open_game(inputs.SAMPLE_2, "--solver", "mutant:keeps-direction", status=1,
                           width=width)
            self.click("Each fish")
            layouts = self.browser.execute_script("""
                const slider = document.querySelector('[type=range]');
                return Array.from({length: Number(slider.max) + 1}, (_, step) => {
                  slider.value = step;
                  slider.dispatchEvent(new Event('input'));
                  const {scrollHeight, clientHeight} = document.querySelector('.caption');
                  return JSON.stringify([scrollHeight > clientHeight,
                    ...['.board', '.primary', '.tools', '.tree'].map((part) =>
                      document.querySelector(`.replay ${part}`).getBoundingClientRect())]);
                });""")
            self.assertGreater(len(layouts), 30)
            self.assertEqual(len(set(layouts)), 1)
            self.assertFalse(json.loads(layouts[0])[0], "a caption is cut off")

    def test_nothing_hides_the_focused_control_on_a_phone(self):
        self.open_game(inputs.SAMPLE_1, "--solver", "mutant:keeps-direction", status=1, width=320)
        self.click("Copy input")
        for _ in range(11):
            ActionChains(self.browser).key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(
                Keys.SHIFT).perform()
            self.assertTrue(self.browser.execute_script("""
                const {x, y, width, height} = document.activeElement.getBoundingClientRect();
                const seen = document.elementFromPoint(x + width / 2, y + height / 2);
                return document.activeElement.contains(seen);"""))
        self.assertEqual(self.browser.switch_to.active_element.text, "Start")

    def test_reloading_keeps_the_route_and_the_step(self):
        self.open_game(inputs.SAMPLE_1)
        self.click("Each fish")
        self.one("[data-node='1']").click()
        self.press(Keys.RIGHT * 3)
        self.browser.refresh()
        turns = self.oracle(inputs.SAMPLE_1, [19], ("turn",))
        self.assertEqual(self.cells(), turns[2])
        self.press(Keys.RIGHT)
        self.assertEqual(self.cells(), turns[3])


class Reports(driver.ChromiumTest):
    def test_a_report_opens_with_a_table_and_has_one_replay_for_all_its_findings(self):
        self.open_made("fail")
        self.assertEqual(self.one("h1").text, "✗ 1 failed, 1 did not build, 1 passed")
        self.assertEqual([title.text for title in self.all("section > h2")],
                         ["What happened", "broken.cpp", "How much was tried", "What to do next"])
        self.assertEqual([row.text.split()[:2] for row in self.all("section > table tr")[1:]],
                         [["my.cpp", "✗"], ["right.py", "✓"], ["broken.cpp", "✗"]])
        self.assert_in_view("section > table")
        self.assertEqual([row.text for row in self.all(".tried")],
                         ["my.cpp: 1,200 full boards in 0.4 s, until it failed",
                          "right.py: 52,000 full boards in 4.2 s", "broken.cpp: nothing"])
        self.assertIn("not the program's own", self.one(".states h3").text)
        self.click("Replay the game")
        self.click("Next")
        self.assertEqual(self.cells(), self.oracle(inputs.SAMPLE_2, [16])[0])
        self.one("article + article .replay-place button").click()
        self.press(Keys.END)
        self.browser.refresh()
        self.assertEqual(len(self.all(".replay")), 1)
        self.assertEqual(self.cells(), self.oracle(inputs.POSITION, [3])[-1])
        self.click("Situations covered")
        self.assertRegex(self.one(".missing").text, r"^\S+$")

    def test_the_line_both_states_and_the_patch_are_on_the_first_screen_and_stay_text(self):
        code = "swim(); // `<i>` </script><img src=x>"
        self.open_made("located", code, width=1280)
        current = ".listing [aria-current=true] "
        self.assertEqual(self.one(current + "code").get_attribute("textContent"), code)
        self.assert_in_view(current + "span", within=".listing")
        for part in (".listing", ".side", ".side + .side", ".patch"):
            self.assert_in_view(part)
        self.assertEqual(self.cells(".side .board"), self.oracle(inputs.SAMPLE_2, [16])[1])
        values = [value.get_attribute("textContent") for value in self.all(".side .value")]
        self.assertEqual(values, [""] * 16 + ["-1"] * 16)
        self.assertEqual(self.one(".states p code").text, "<i>")
        self.click("my.cpp:2")
        self.assertEqual(self.one(current + "span").text, "2")
        self.assertNotIn("model", self.one("article").text)
        self.open_made("located", code + "w" * 200, width=320)
        self.assertEqual(self.all("i, img"), [])
        self.assert_no_sideways_scroll()

    def test_a_wrong_score_stands_beside_the_right_one_and_no_step_is_called_wrong(self):
        self.open_made("score", "return;")
        self.assertEqual([answer.text.split("\n") for answer in self.all(".states .answer")],
                         [["The right answer", "43"], ["Its answer", "31"],
                          ["Its score after line 61", "43"]])
        self.assertEqual(self.one(".listing div:has(mark)").text, "61bite();score = 43")
        self.assert_in_view(".listing mark", within=".listing")
        self.assertEqual(self.all(".board"), [])
        self.click("Replay the game")
        self.press(Keys.END)
        self.assertEqual(self.one(".score").text, "Score 43 of 43")
        self.assertEqual(self.all(".flag, .wrong, .at-wrong-step"), [])

    def test_only_a_pass_looks_like_one(self):
        for status in ("pass", "fail", "interrupted", "error"):
            self.open_made(status)
            self.assertEqual("No fault found" in self.one("h1").text, status == "pass")

    def test_a_pass_says_what_it_means(self):
        self.open_made("pass", width=320)
        self.assertRegex(self.one("section:last-child").text, "evidence, not proof.*--time 1m")
        self.assert_no_sideways_scroll()

    def test_markup_in_a_programs_name_and_output_stays_text(self):
        markup = "</script><!--<script><i>&amp;</i><img src=x>{style}" + "w" * 200
        self.open_made("fail", markup, width=320)
        self.assertEqual(self.all("i, img"), [])
        self.assertEqual(self.one("td a").text, markup)
        self.assertEqual(self.one(".case .answer pre").text, markup)
        self.assert_no_sideways_scroll()

    def test_keys_belong_to_what_has_the_focus(self):
        self.open_made("located", "swim();")
        self.click("Replay the game")
        start = self.cells()
        self.one("h1").click()
        self.press(Keys.SPACE)
        self.assertEqual(self.one(".primary").text, "Play")
        for selector in (".listing", ".patch pre"):
            self.one(selector).click()
            self.press(Keys.RIGHT)
            self.assertEqual(self.cells(), start)
        self.one(".replay .board").click()
        self.press(Keys.HOME + Keys.RIGHT)
        self.assertEqual(self.cells(), self.oracle(inputs.SAMPLE_2, [16])[0])

    def test_a_copied_patch_keeps_the_files_line_ends(self):
        for line in ("swim();", "swim();\r"):
            self.open_made("located", line)
            self.assertEqual(self.one(".patch .bad").text.strip()[:8], "-swim();")
            self.click("Copy patch")
            self.wait_for(lambda: self.one(".patch [role=status]").text == "Copied")
            self.browser.execute_script("""
                document.body.append(document.createElement('textarea'));
                document.onpaste = (event) => window.pasted = event.clipboardData.getData('text');
                """)
            self.one("textarea").send_keys(Keys.CONTROL, "v")
            self.assertEqual(self.browser.execute_script("return window.pasted"), f"-{line}\n")

    def test_mutants_are_listed_by_method_with_the_hardest_first(self):
        self.open_made("mutants", width=320)
        self.assertIn("caught by the corpus: 11 of 12", self.one("h1").text)
        self.assertEqual([rarity.text for rarity in self.all(".rarity")[:4]],
                         [f"Wrong on 1 in {count:,} uniform boards"
                          for count in (100000, 50000, 25000, 13000)])
        self.assertIn("survived", self.one(".detection td").text)
        self.assertIn("scripts/run explain", self.one(".detection td").get_attribute("textContent"))
        self.assertEqual([" ".join(row.text.split()[:4]) for row in self.all(".methods tr")[1:]],
                         ["corpus 12 of 12", "directed 12 of 12", "fuzzer 12 of 12",
                          "uniform 8 of 12"])
        self.assertEqual(self.one(".detection td + td").text, "12\n0.12 ms")
        last = self.one(".detection td:last-child")
        self.assertEqual(last.text, "missed")
        self.assertTrue(0 < last.rect["width"] <= 320 - last.rect["x"], last.rect)
        self.assert_no_sideways_scroll()
