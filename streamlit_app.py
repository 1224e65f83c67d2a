from ui.language import page_area
from ui.navigation import navigate

page = navigate()
with page_area():
    page.run()
