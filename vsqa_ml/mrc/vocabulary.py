"""Closed word lists. Saved models hold each class by its position, so add classes only at the end."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split(" | "))


# Words that tend to stand at the edge of an answer, or that show what kind of answer it is.
WORD_CLASSES = {
    "comma": _words(","),
    "stop": _words(". | ! | ? | … | ;"),
    "colon": _words(":"),
    "opening": _words("( | ["),
    "closing": _words(") | ]"),
    "quote": _words("\" | “ | ” | ' | ‘ | ’"),
    "dash": _words("- | – | — | /"),
    "copula": _words("là | tức | tức là | nghĩa là | gọi là"),
    "and": _words("và | hoặc | hay | cùng | lẫn"),
    "but": _words("nhưng | tuy nhiên | tuy | dù | mặc dù | song | còn | thì | nếu"),
    "cause": _words("do | vì | bởi | bởi vì | nhờ | tại vì | nguyên nhân | lý do"),
    "purpose": _words("để | nhằm | mục đích | mục tiêu | hòng"),
    "result": _words("nên | khiến | cho nên | do đó | vì vậy | vì thế | dẫn | gây"),
    "clause": _words("rằng | mà"),
    "when": _words("khi | lúc | sau | trước | hồi | kể"),
    "at": _words("ở | tại | trên | dưới | giữa | trong | ngoài"),
    "into": _words("vào"),
    "range": _words("từ | đến | tới | sang"),
    "of": _words("của"),
    "with": _words("với | bằng | về | theo | cho | qua | đối với | thông qua"),
    "tense": _words("đã | đang | sẽ | cũng | vẫn | từng | đều | lại | phải | có thể"),
    "passive": _words("được | bị"),
    "negation": _words("không | chưa | chẳng | không thể | chưa từng | không hề | chả"),
    "plural": _words("các | những | nhiều | mọi | một số"),
    "one": _words("một"),
    "about": _words("khoảng | hơn | gần | chừng | xấp xỉ | ít nhất | chỉ"),
    "listing": _words("như | gồm | bao gồm | thành | trở thành"),
    "has": _words("có"),
    "date": _words("năm | tháng | ngày | thế kỷ | thế kỉ | thập niên | thập kỷ | mùa | thời | thời kỳ | giờ | tcn"),
    "pronoun": _words("ông | bà | họ | nó | chúng | này | đó | đây | ấy"),
    "deed": _words("việc | sự | cuộc | cách"),
    "unit": _words("% | km | m | km² | mét | kg | tấn | usd | đô la | dặm | ha | tuổi | lần | độ | phần trăm"),
    "title": _words("vua | tướng | tổng thống | chủ tịch | thủ tướng | hoàng đế | giáo hoàng | đại tướng | nữ hoàng"),
    "region": _words("thành phố | tỉnh | huyện | nước | vùng | miền | đảo | sông | núi | phía | khu vực | bang | quận"),
}
NUMBER_WORDS = _words(
    "hai | ba | bốn | sáu | bảy | tám | chín | mười | mươi | trăm | nghìn | ngàn | triệu | tỷ | tỉ | nửa"
)

# pyvi's parts of speech.
TAGS = ("N", "Np", "Nc", "Nu", "Ny", "V", "A", "P", "R", "L", "M", "E", "C", "T", "X", "F")

# The kinds of question, each with the phrases that ask it. The first kind that matches wins.
QUESTION_KINDS = {
    "why": "(tại|vì|do) (sao|đâu)|(nguyên nhân|nguyên do|lý do|lí do|cớ) (gì|nào)"
    "|(vì|nhờ|do) (điều gì|vào đâu)|nhờ đâu",
    "purpose": "(mục đích|mục tiêu) (gì|nào)|(để|nhằm) (làm )?gì",
    "when": "(khi|lúc|hồi) nào|bao giờ|(năm|tháng|ngày|thế kỷ|thế kỉ|thập niên) (nào|bao nhiêu|(thứ )?mấy)"
    "|(thời gian|thời điểm|thời kỳ|thời kì|giai đoạn) nào",
    "amount": "bao (nhiêu|lâu|xa)|mấy",
    "how": "(như )?thế nào|ra sao|(bằng )?cách nào|làm sao",
    "who": "ai(?! cập)|(người|nhân vật) nào",
    "where": "(?<=[ởừạếới] )đâu|(nơi|địa điểm|vị trí|khu vực) nào",
    "deed": "làm (những )?(điều |việc )?gì|(hành động|động thái) (gì|nào)",
    "event": "(điều|việc|chuyện|cái) gì|(điều|sự kiện) nào",
    "definition": "(?<=là )(những )?gì",
    "what": "gì",
    "which": "nào",
    "identity": "đâu",
}
# In "Nguyên nhân của nạn đói là gì?" the noun, not the question word, says what is asked.
TOPICS = {
    "cause": "nguyên nhân|nguyên do|lý do|lí do|khiến|dẫn đến",
    "purpose": "mục đích|mục tiêu|nhiệm vụ|vai trò|chức năng",
    "name": "tên|gọi|biệt danh|mệnh danh",
    "result": "kết quả|hậu quả|hệ quả|tác động|ảnh hưởng|ý nghĩa",
}

# Unanswerable questions are often written by swapping one side of a pair for the other.
OPPOSITES = tuple(
    tuple(pair.split("/"))
    for pair in _words(
        "tăng/giảm | trước/sau | lớn/nhỏ | cao/thấp | nhiều/ít | đầu/cuối | bắc/nam | đông/tây | trên/dưới"
        " | trong/ngoài | thắng/bại | thắng/thua | thành công/thất bại | bắt đầu/kết thúc | ủng hộ/phản đối"
        " | ủng hộ/chống | mạnh/yếu | nhanh/chậm | dài/ngắn | mới/cũ | giàu/nghèo | nóng/lạnh | xa/gần | sớm/muộn"
        " | giống/khác | dễ/khó | tốt/xấu | sống/chết | sinh/mất | mở/đóng | mua/bán | xuất khẩu/nhập khẩu"
        " | chấp nhận/từ chối | đồng ý/từ chối | tấn công/phòng thủ | phát triển/suy | rộng/hẹp | nặng/nhẹ"
        " | tích cực/tiêu cực | trực tiếp/gián tiếp | cho phép/cấm | nam/nữ | cha/mẹ | vợ/chồng | nhất/hai"
    )
)
