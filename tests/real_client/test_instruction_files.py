from tests.real_client.test_real_client import play


def test_the_client_loads_the_files_that_we_say_it_does():
    play("instruction_files")
