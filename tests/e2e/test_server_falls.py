import signal

from playwright.sync_api import expect

from harness.browser.callers import SLOW_CAMERA, Company, all_receive_each_other, meet
from harness.browser.friends import PHONE, Evening, launch
from shelter.i18n.translator import translator
from tests.state.test_database_trouble import locked

ru = translator("ru")


def test_after_kill_9_the_browsers_come_back_by_themselves_to_the_same_vote(own_server, friend):
    server = own_server()
    evening = Evening(server, [friend(), friend()], bots=2).start("mode-hardcore")
    anya, borya = evening.friends
    evening.play_until("vote")
    anya.panel("compare")["note"].first.fill("не верить")
    expect(anya["note"].first).to_have_attribute("data-saved", "")
    anya.tap("vote", "Боря")
    expect(anya["prompt"]).to_have_text(ru("step-voted", name="Боря"))
    card, moment = borya["my-trait"].all_text_contents(), evening.state.moment

    server.kill()
    expect(borya["offline"]).to_be_visible()
    anya["note"].last.fill("написано без связи")
    borya.panel("log")["chat"].fill("вы тут?")
    for each in evening.friends:
        each.page.evaluate("window.samePage = true")
    server.start()

    for each in evening.friends:
        expect(each["offline"]).to_have_count(0)
        expect(each["table"]).to_have_attribute("data-moment", moment)
    expect(anya["prompt"]).to_have_text(ru("step-voted", name="Боря"))
    expect(borya["my-trait"]).to_have_text(card)
    expect(anya["note"].first).to_have_value("не верить")
    expect(anya["note"].last).to_have_value("написано без связи")
    expect(anya["note"].last).to_have_attribute("data-saved", "")
    expect(borya["open-log"]).to_have_attribute("aria-expanded", "true")
    expect(borya["chat"]).to_have_value("вы тут?")
    borya.tap("send")
    expect(anya["log"]).to_contain_text("вы тут?")
    evening.play_until("epilogue")
    expect(borya["verdict"]).to_be_visible()
    assert all(each.page.evaluate("window.samePage") for each in evening.friends)
    assert "Traceback" not in server.output


def test_after_a_restart_the_call_and_the_shared_screen_go_on_with_no_reload_and_no_tap(own_server, playwright):
    server = own_server()
    with launch(playwright, SLOW_CAMERA) as browser, Company(browser) as caller:
        anna, boris = callers = caller(PHONE), caller()
        evening = meet(server, callers).start()
        all_receive_each_other(callers)
        screen = anna.context.new_page()
        screen.goto(f"{evening.url}/tv")
        screen.wait_for_function("window.did_handshake")
        pages = (anna.page, boris.page, screen)
        before = [page.evaluate("window.firstClient = clientId") for page in pages]
        anna.page.bring_to_front()

        assert server.stop() == 0
        server.start()
        for page, client in zip(pages, before, strict=True):
            page.wait_for_function("(before) => window.firstClient === before && clientId !== before", arg=client)
        all_receive_each_other(callers)
        evening.play_until("speech")
        expect(screen.get_by_test_id("table")).to_have_attribute("data-phase", "speech")
        expect(screen.get_by_test_id("seat")).to_have_count(4)
        expect(boris["message"]).to_have_count(0)
        anna.panel("menu").tap("pause")
        expect(boris["headline"]).to_have_text(ru("step-paused"))
    assert "Traceback" not in server.output


def test_a_page_whose_websocket_dialled_just_too_early_is_resumed_by_polling(own_server, friend):
    server = own_server()
    anya = Evening(server, [friend()], bots=3).start().host
    client = anya.panel("log").page.evaluate("window.firstClient = clientId")
    anya.page.evaluate("socket.io.opts.transports = ['polling', 'websocket']")
    old_table = anya["table"].element_handle()
    server.kill()
    server.start()
    anya.page.wait_for_function("(before) => window.firstClient === before && clientId !== before", arg=client)
    anya.page.wait_for_function("socket.io.engine.transport.name === 'websocket'")
    assert not old_table.evaluate("(element) => element.isConnected")
    anya["chat"].fill("я тут")
    expect(anya.tap("send")["log"]).to_contain_text("я тут")
    assert "Traceback" not in server.output


def test_whoever_tapped_while_the_server_hung_is_told_to_tap_again_and_nobody_else_is(own_server, friend):
    server = own_server()
    evening = Evening(server, [friend(), friend()], bots=2).start("mode-hardcore")
    anya, borya = evening.friends
    server.let_bots_move(evening.code, evening.play_until("vote").phase_id)
    expect(borya.tap("vote", "Аня")["prompt"]).to_have_text(ru("step-voted", name="Аня"))
    expect(anya.tile("Боря")).to_contain_text(ru("badge-voted"))
    # Or what was sent just before the hang could be taken for an answer.
    anya.page.evaluate("socket.io.engine.transport.ws.onmessage = null")
    server.process.process.send_signal(signal.SIGSTOP)
    anya.tap("vote", "Боря")
    server.process.kill()
    expect(borya["offline"]).to_be_visible()
    server.start()
    expect(anya["message"]).to_have_text(ru("tap-lost"))
    expect(borya["offline"]).to_have_count(0)
    assert borya["message"].count() == 0
    evening.change(anya, "vote", "Боря")


def test_a_note_that_the_database_would_not_take_is_saved_once_it_does(own_server, friend):
    server = own_server()
    anya = Evening(server, [friend()], bots=3).start().host
    with locked(server.data_dir / "shelter.db"):
        anya.panel("compare")["note"].first.fill("не верить")
        expect(anya["message"]).to_have_text(ru("note-kept"))
    expect(anya["note"].first).to_have_attribute("data-saved", "")


def test_after_an_upgrade_a_page_reloads(own_server, friend):
    server = own_server()
    anya = Evening(server, [friend()], bots=3).start().host
    anya.page.evaluate("socket.io.opts.query.edition = 'older.ru'")
    server.kill()
    with anya.page.expect_event("load"):
        server.start()
    anya.sees_phase("intro")
