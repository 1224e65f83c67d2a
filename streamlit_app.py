from ui.navigation import navigate

navigate().run()
