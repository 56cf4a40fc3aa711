"""What browsers are known to do differently: the clipboard, scrolling, and Space on a button."""

from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys

import driver
import inputs

CHOSEN = ".node[aria-current=true] .ring"


class Behaviour:
    def test_the_copy_button_copies_the_board_and_its_notice_clears(self):
        self.open_game(inputs.SAMPLE_2)
        self.click("Copy input")
        self.wait_for(lambda: self.one(".copy [role=status]").text == "Copied")
        self.browser.execute_script("document.body.append(document.createElement('textarea'))")
        self.one("textarea").click()
        ActionChains(self.browser).key_down(Keys.CONTROL).send_keys("v").key_up(
            Keys.CONTROL).perform()
        self.assertEqual(self.browser.execute_script(
            "return document.querySelector('textarea').value"), inputs.SAMPLE_2)
        self.wait_for(lambda: self.one(".copy [role=status]").text == "")

    def test_a_wide_tree_is_folded_and_keeps_the_board_and_the_chosen_node_in_view(self):
        for width in (1100, 320):
            self.open_game(inputs.WIDE, width=width)
            self.assertLess(len(self.all(".node")), 40)
            self.assertLessEqual(self.rectangle(".tree svg")["height"],
                                 self.rectangle(".tree")["height"])
            self.press(Keys.END)
            self.assert_in_view(CHOSEN, ".tree")
            self.click("Unfold all")
            last = self.one("[data-node='385'] .disc")
            self.browser.execute_script("arguments[0].scrollIntoView({block: 'end'})", last)
            ActionChains(self.browser).click(last).perform()
            self.assert_in_view(".replay .board")
            self.assert_in_view(CHOSEN)
            self.press(Keys.HOME)
            self.assert_in_view(CHOSEN, ".tree")
            self.press(Keys.END)
            self.assert_in_view(CHOSEN, ".tree")
            self.assertGreater(self.browser.execute_script(
                "return document.querySelector('.tree').scrollTop"), 1000)

    def test_space_plays_after_a_click_on_a_button(self):
        self.open_game(inputs.WIDE)
        for label in ("Next", "Back", "Start"):
            self.click(label)
            self.press(Keys.SPACE)
            self.assertEqual(self.one(".primary").text, "Pause")
            self.press(Keys.SPACE)
            self.assertEqual(self.one(".primary").text, "Play")


class Chromium(Behaviour, driver.ChromiumTest):
    pass


class Firefox(Behaviour, driver.FirefoxTest):
    pass
